package dev.tenon.data.text;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times without a declared format, in the spellings that can be read in only one way. */
final class DateText {
    private static final int LONGEST = 60;
    private static final String CLOCK =
            "(\\d{1,2}):(\\d{2})(?::(\\d{2})(?:[.,](\\d{1,6})0{0,3})?)?[ \u202F]?([AaPp][Mm])?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern DAY = Pattern.compile(
            "(\\d{1,4}|\\p{Alpha}{3,9})(?:st|nd|rd|th)?([-/.]| |\\. )(\\d{1,2}|\\p{Alpha}{3,9})(?:st|nd|rd|th)?"
                    + "(?:[-/.]|[.,]? )(\\d{1,4})(?:(?:T|,? +)(\\d.*))?");
    private static final String NO_DATE = "is not a date; give the field a format";

    private DateText() {}

    static Notation.DateOrder orderShownBy(String text) {
        Matcher day = DAY.matcher(Spaces.trim(text));
        if (text.length() > LONGEST || !day.matches() || !isDayOrMonth(day.group(1)) || !isDayOrMonth(day.group(3))) {
            return Notation.DateOrder.UNKNOWN;
        }
        boolean firstIsDay = Integer.parseInt(day.group(1)) > 12;
        boolean secondIsDay = Integer.parseInt(day.group(3)) > 12;
        return firstIsDay == secondIsDay
                ? Notation.DateOrder.UNKNOWN
                : firstIsDay ? Notation.DateOrder.DAY_FIRST : Notation.DateOrder.MONTH_FIRST;
    }

    /** Whether the text starts with a day and a month in digits, so that their order matters. */
    static boolean needsOrder(String text) {
        Matcher day = DAY.matcher(text);
        return text.length() <= LONGEST && day.matches() && isDayOrMonth(day.group(1)) && isDayOrMonth(day.group(3));
    }

    /** Whether the text is like 03.04.2025. Hardly anybody who writes dots puts the month first. */
    static boolean isDotted(String text) {
        String date = Spaces.trim(text);
        return needsOrder(date) && (date.charAt(1) == '.' || date.charAt(2) == '.');
    }

    static LocalDateTime date(String text, Notation.DateOrder order) {
        try {
            if (text.length() == 8 && text.chars().allMatch(Character::isDigit)) {
                return LocalDate.parse(text, DateTimeFormatter.BASIC_ISO_DATE).atStartOfDay();
            }
            Matcher parts = DAY.matcher(text);
            if (text.length() > LONGEST || !parts.matches()) {
                throw new BadValue(NO_DATE);
            }
            return day(parts, text, order).atTime(parts.group(5) == null ? LocalTime.MIDNIGHT : time(parts.group(5)));
        } catch (DateTimeException | NumberFormatException e) {
            throw new BadValue("is not a valid date"
                    + (order == Notation.DateOrder.UNKNOWN
                            ? ""
                            : " with " + Notation.ORDER_SETTING + "=\""
                                    + (order == Notation.DateOrder.DAY_FIRST ? "dmy" : "mdy") + "\""));
        }
    }

    static LocalTime time(String text) {
        Matcher parts = TIME.matcher(text);
        if (!parts.matches()) {
            throw new BadValue("has no plain time of day; give the field a format");
        }
        int hour = Integer.parseInt(parts.group(1));
        String half = parts.group(5);
        if (half != null) {
            hour = hour > 12 ? -1 : hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
        }
        try {
            return LocalTime.of(
                    hour,
                    Integer.parseInt(parts.group(2)),
                    Integer.parseInt(requireNonNullElse(parts.group(3), "0")),
                    Integer.parseInt((requireNonNullElse(parts.group(4), "") + "000000000").substring(0, 9)));
        } catch (DateTimeException e) {
            throw new BadValue("is not a valid time");
        }
    }

    private static LocalDate day(Matcher parts, String text, Notation.DateOrder known) {
        String first = parts.group(1);
        String second = parts.group(3);
        int last = Integer.parseInt(parts.group(4));
        if (first.length() == 4 && !isName(first)) {
            return LocalDate.of(Integer.parseInt(first), month(second), last);
        }
        if (parts.group(4).length() != 4) {
            throw new BadValue("has no four-digit year; give the field a format, such as dd/MM/yy");
        }
        Notation.DateOrder order = isName(first)
                ? Notation.DateOrder.MONTH_FIRST
                : isName(second)
                        ? Notation.DateOrder.DAY_FIRST
                        : known != Notation.DateOrder.UNKNOWN ? known : orderShownBy(text);

        if (order == Notation.DateOrder.UNKNOWN
                && !isDotted(text)
                && month(first) != month(second)
                && month(first) <= 12) {
            throw new BadValue(
                    "may have the day or the month first; set " + Notation.ORDER_SETTING
                            + " to dmy or mdy, or give the field a format",
                    true);
        }
        return order == Notation.DateOrder.MONTH_FIRST
                ? LocalDate.of(last, month(first), Integer.parseInt(second))
                : LocalDate.of(last, month(second), Integer.parseInt(first));
    }

    private static int month(String text) {
        if (!isName(text)) {
            return Integer.parseInt(text);
        }
        for (Month month : Month.values()) {
            if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
                return month.getValue();
            }
        }
        throw new BadValue(NO_DATE);
    }

    private static boolean isName(String part) {
        return Character.isLetter(part.charAt(0));
    }

    private static boolean isDayOrMonth(String part) {
        return part.length() <= 2 && !isName(part);
    }
}
