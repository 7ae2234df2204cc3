package dev.tenon.data;

import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Converts between stored dates and {@code java.time}. No time zone takes part. */
public final class Dates {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    private Dates() {}

    public static long toMicros(LocalDateTime time) {
        long seconds = time.toEpochSecond(ZoneOffset.UTC);
        if (Math.abs(seconds) >= Long.MAX_VALUE / MICROS_PER_SECOND) {
            throw new TenonException("the year " + time.getYear() + " is out of range");
        }
        return seconds * MICROS_PER_SECOND + time.toLocalTime().toNanoOfDay() / 1000 % MICROS_PER_SECOND;
    }

    public static LocalDateTime fromMicros(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND),
                (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000,
                ZoneOffset.UTC);
    }

    /** A date field can have a time of day, unless its format leaves none. */
    public static boolean holdsOnlyDays(Field field) {
        String format = field.property("format");
        return format != null && format.replaceAll("'[^']*'", "").matches("[^:HhKkms]*");
    }
}
