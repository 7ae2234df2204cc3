package dev.tenon.rows;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Chooses where the bars of a histogram start: at round numbers, or at whole hours, days, months or years. */
final class RoundSteps {
    private static final int MOST_BARS = 24;

    private RoundSteps() {}

    /** The start of each bar, in rising order; the last bar is open. Empty if the values have no such scale. */
    static List<Object> starts(Field field, Object least, Object greatest) {
        if (least instanceof LocalDateTime first) {
            return ofDates(first, (LocalDateTime) greatest);
        }
        if (least instanceof LocalTime first) {
            return IntStream.rangeClosed(first.getHour(), ((LocalTime) greatest).getHour())
                    .<Object>mapToObj(hour -> LocalTime.of(hour, 0))
                    .toList();
        }
        boolean finite = field.type() != FieldType.NUMBER
                || (Double.isFinite((Double) least) && Double.isFinite((Double) greatest));
        return field.type().isNumeric() && finite
                ? ofNumbers(field, new BigDecimal(least.toString()), new BigDecimal(greatest.toString()))
                : List.of();
    }

    private static List<Object> ofNumbers(Field field, BigDecimal least, BigDecimal greatest) {
        BigDecimal span = greatest.subtract(least);
        int exponent = span.precision() - span.scale() - 2;
        if (field.type() != FieldType.NUMBER && field.scale() != Field.ANY_SCALE) {
            exponent = Math.max(exponent, -field.scale());
        }
        for (; ; exponent++) {
            for (int digit : new int[] {1, 2, 5}) {
                BigDecimal step = BigDecimal.valueOf(digit, -exponent);
                BigDecimal first = least.divide(step, 0, RoundingMode.FLOOR).multiply(step);
                List<Object> starts = series(first, greatest, start -> start.add(step));
                if (!starts.isEmpty()) {
                    return starts;
                }
            }
        }
    }

    private static List<Object> ofDates(LocalDateTime least, LocalDateTime greatest) {
        LocalDateTime day = least.truncatedTo(ChronoUnit.DAYS);
        LocalDateTime month = day.withDayOfMonth(1);
        List<List<Object>> finestFirst = new ArrayList<>(List.of(
                series(least.truncatedTo(ChronoUnit.MINUTES), greatest, start -> start.plusMinutes(1)),
                series(least.truncatedTo(ChronoUnit.HOURS), greatest, start -> start.plusHours(1)),
                series(day, greatest, start -> start.plusDays(1)),
                series(day.with(DayOfWeek.MONDAY), greatest, start -> start.plusWeeks(1)),
                series(month, greatest, start -> start.plusMonths(1)),
                series(month.minusMonths((month.getMonthValue() - 1) % 3), greatest, start -> start.plusMonths(3))));
        for (int years : new int[] {1, 5, 10, 50, 100, 500}) {
            LocalDateTime first = LocalDate.of(Math.floorDiv(least.getYear(), years) * years, 1, 1)
                    .atStartOfDay();
            finestFirst.add(series(first, greatest, start -> start.plusYears(years)));
        }
        return finestFirst.stream()
                .filter(starts -> !starts.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Empty if it would take too many bars. */
    private static <T extends Comparable<? super T>> List<Object> series(T first, T last, UnaryOperator<T> next) {
        List<Object> starts = new ArrayList<>();
        for (T start = first; start.compareTo(last) <= 0; start = next.apply(start)) {
            if (starts.size() == MOST_BARS) {
                return List.of();
            }
            starts.add(start);
        }
        return starts;
    }
}
