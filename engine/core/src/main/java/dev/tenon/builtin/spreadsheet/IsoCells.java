package dev.tenon.builtin.spreadsheet;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cells that hold a date, a time or a duration in ISO 8601, as Strict Open XML has them. */
final class IsoCells {
    private static final Pattern MOMENT = Pattern.compile("(?<day>\\d{4}-\\d\\d-\\d\\d)?[T ]?"
            + "(?:(?<hours>\\d{1,6}):(?<minutes>[0-5]\\d)(?::(?<seconds>[0-5]\\d(?:\\.\\d{1,40})?))?)?"
            + "(?<offset>Z|[+-]\\d\\d:?\\d\\d)?");

    private static final int MICROSECOND_DIGITS = 6;
    private static final int MILLISECOND_DIGITS = 3;

    private IsoCells() {}

    /**
     * A date (in UTC, if it has an offset) or a time of day. What the format shows as a time or a duration is its number
     * of days, as in any other cell.
     *
     * @throws DateTimeException if the text is none of these
     */
    static Object value(String text, CellFormat format) {
        if (text.startsWith("P") || text.startsWith("-P")) {
            return CellValues.days(Duration.parse(text));
        }
        Matcher parts = MOMENT.matcher(text);
        if (!parts.matches() || (parts.group("day") == null && parts.group("hours") == null)) {
            throw new DateTimeException(text);
        }
        Duration time = parts.group("hours") == null ? Duration.ZERO : time(parts);
        boolean shownAsTime = format.kind() == CellFormat.Kind.TIME;
        if (parts.group("day") == null) {
            return shownAsTime || time.toDays() > 0
                    ? CellValues.days(time)
                    : LocalDate.EPOCH.atStartOfDay().plus(time).toLocalTime();
        }
        LocalDateTime moment =
                LocalDate.parse(parts.group("day")).atStartOfDay().plus(time);
        if (parts.group("offset") != null) {
            moment = moment.minusSeconds(ZoneOffset.of(parts.group("offset")).getTotalSeconds());
        }
        return shownAsTime && moment.getYear() <= 1900 ? CellValues.serialNumber(moment) : moment;
    }

    private static Duration time(Matcher parts) {
        BigDecimal seconds = new BigDecimal(parts.group("seconds") == null ? "0" : parts.group("seconds"));
        // Excel spells out the error of its binary fraction of a day, as in 59.99999999999787.
        if (seconds.scale() > MICROSECOND_DIGITS) {
            seconds = seconds.setScale(MILLISECOND_DIGITS, RoundingMode.HALF_UP);
        }
        return Duration.ofHours(Long.parseLong(parts.group("hours")))
                .plusMinutes(Long.parseLong(parts.group("minutes")))
                .plusNanos(seconds.movePointRight(9).longValue());
    }
}
