package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;

import dev.tenon.data.Dates;
import dev.tenon.data.TenonException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.Arrays;

/** Changes some parts of a date, as JavaScript's {@code setDate} and its relatives do. */
public final class DateParts {
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final int MILLISECOND = 6;

    private DateParts() {}

    /**
     * The date with {@code count} of its parts replaced, counted from the year, which is 0, down to the millisecond. Parts
     * past their range carry over. Null if the date or one of those values is.
     */
    public static long with(long micros, int firstPart, int count, long a, long b, long c, long d) {
        long[] values = Arrays.copyOf(new long[] {a, b, c, d}, count);
        if (micros == NULL || Arrays.stream(values).anyMatch(value -> value == NULL)) {
            return NULL;
        }
        LocalDateTime date = Dates.fromMicros(micros);
        long[] parts = {
            date.getYear(),
            date.getMonthValue() - 1,
            date.getDayOfMonth(),
            date.getHour(),
            date.getMinute(),
            date.getSecond(),
            0
        };
        System.arraycopy(values, 0, parts, firstPart, count);
        try {
            return Dates.toMicros(LocalDateTime.of(Math.toIntExact(parts[0]), 1, 1, 0, 0)
                    .plusMonths(parts[1])
                    .plusDays(parts[2] - 1)
                    .plusHours(parts[3])
                    .plusMinutes(parts[4])
                    .plusSeconds(parts[5])
                    .plusNanos(
                            firstPart + count > MILLISECOND
                                    ? Math.multiplyExact(parts[MILLISECOND], NANOS_PER_MILLI)
                                    : date.getLong(ChronoField.NANO_OF_SECOND)));
        } catch (DateTimeException | ArithmeticException e) {
            throw new TenonException("the date is out of range", e);
        }
    }
}
