package dev.tenon.language.library;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.language.machine.FormatCache;
import dev.tenon.language.machine.Machine;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.WeekFields;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The functions on dates. A date is a wall-clock time; where a function needs an instant, it uses the zone of the
 * machine's {@link FormatCache}.
 */
public final class DateFunctions {
    private DateFunctions() {}

    public static LocalDateTime today() {
        return LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS);
    }

    public static LocalDateTime zeroDate(Machine machine) {
        return long2date(machine, 0);
    }

    public static LocalDateTime createDate(Machine machine, int year, int month, int day, @Nullable String zone) {
        return createDate(machine, year, month, day, 0, 0, 0, 0, zone);
    }

    public static LocalDateTime createDate(
            Machine machine, int year, int month, int day, int hour, int minute, int second, @Nullable String zone) {
        return createDate(machine, year, month, day, hour, minute, second, 0, zone);
    }

    public static LocalDateTime createDate(
            Machine machine,
            int year,
            int month,
            int day,
            int hour,
            int minute,
            int second,
            int millisecond,
            @Nullable String zone) {
        LocalDateTime shown =
                LocalDateTime.of(year, month, day, hour, minute, second).with(ChronoField.MILLI_OF_SECOND, millisecond);
        return zone == null
                ? shown
                : moved(shown, machine.formats().zone(zone), machine.formats().zone());
    }

    /** Null if the text is not an ISO date. One with an offset is taken to UTC. */
    public static @Nullable LocalDateTime isoDate(String text) {
        try {
            String full = text.length() == "2025-03-04".length() ? text + "T00:00" : text.replace(' ', 'T');
            return DateTimeFormatter.ISO_DATE_TIME.parseBest(full, OffsetDateTime::from, LocalDateTime::from)
                            instanceof OffsetDateTime moment
                    ? moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()
                    : LocalDateTime.parse(full);
        } catch (DateTimeException e) {
            return null;
        }
    }

    public static @Nullable LocalTime isoTime(String text) {
        try {
            return LocalTime.parse(text);
        } catch (DateTimeException e) {
            return null;
        }
    }

    public static LocalDateTime toDate(String text) {
        return Optional.ofNullable(isoDate(text.strip()))
                .orElseThrow(() -> new TenonException(
                        Values.quoted(text) + " is not a date such as 2025-03-04; str2date() reads other forms"));
    }

    public static LocalTime toTime(String text) {
        return Optional.ofNullable(isoTime(text.strip()))
                .orElseThrow(() -> new TenonException(Values.quoted(text) + " is not a time such as 13:05:00"));
    }

    public static LocalTime toTime(LocalDateTime date) {
        return date.toLocalTime();
    }

    public static LocalDateTime dateAdd(Machine machine, LocalDateTime date, long amount, String unit) {
        return date.atZone(machine.formats().zone()).plus(amount, unit(unit)).toLocalDateTime();
    }

    public static long dateDiff(Machine machine, LocalDateTime later, LocalDateTime earlier, String unit) {
        ZoneId zone = machine.formats().zone();
        return unit(unit).between(earlier.atZone(zone), later.atZone(zone));
    }

    public static int date2num(LocalDateTime date, String unit, @Nullable String locale) {
        return date.get(
                switch (unit(unit)) {
                    case YEARS -> ChronoField.YEAR;
                    case MONTHS -> ChronoField.MONTH_OF_YEAR;
                    case WEEKS -> WeekFields.of(FormatCache.locale(locale)).weekOfWeekBasedYear();
                    case DAYS -> ChronoField.DAY_OF_MONTH;
                    case HOURS -> ChronoField.HOUR_OF_DAY;
                    case MINUTES -> ChronoField.MINUTE_OF_HOUR;
                    case SECONDS -> ChronoField.SECOND_OF_MINUTE;
                    default -> ChronoField.MILLI_OF_SECOND;
                });
    }

    public static long date2long(Machine machine, LocalDateTime date) {
        return date.atZone(machine.formats().zone()).toInstant().toEpochMilli();
    }

    public static LocalDateTime long2date(Machine machine, long milliseconds) {
        return LocalDateTime.ofInstant(
                Instant.ofEpochMilli(milliseconds), machine.formats().zone());
    }

    public static String date2str(
            Machine machine, LocalDateTime date, String pattern, @Nullable String locale, @Nullable String zone) {
        return machine.formats().formatDate(date, pattern, locale, zone);
    }

    public static LocalDateTime str2date(Machine machine, String text, String pattern, boolean strict) {
        return str2date(machine, text, pattern, null, null, strict);
    }

    public static LocalDateTime str2date(
            Machine machine, String text, String pattern, @Nullable String locale, boolean strict) {
        return str2date(machine, text, pattern, locale, null, strict);
    }

    public static LocalDateTime str2date(
            Machine machine,
            String text,
            String pattern,
            @Nullable String locale,
            @Nullable String zone,
            boolean strict) {
        return machine.formats().parseDate(text, pattern, locale, zone, strict);
    }

    public static boolean isDate(Machine machine, @Nullable String text, @Nullable String pattern, boolean strict) {
        return isDate(machine, text, pattern, null, null, strict);
    }

    public static boolean isDate(
            Machine machine, @Nullable String text, @Nullable String pattern, @Nullable String locale, boolean strict) {
        return isDate(machine, text, pattern, locale, null, strict);
    }

    public static boolean isDate(
            Machine machine,
            @Nullable String text,
            @Nullable String pattern,
            @Nullable String locale,
            @Nullable String zone,
            boolean strict) {
        return text != null
                && machine.formats().tryDate(text, requireNonNullElse(pattern, "yyyy-MM-dd"), locale, zone, strict)
                        != null;
    }

    public static LocalDateTime extractDate(LocalDateTime date) {
        return date.truncatedTo(ChronoUnit.DAYS);
    }

    public static LocalDateTime extractTime(LocalDateTime date) {
        return LocalDate.EPOCH.atTime(date.toLocalTime());
    }

    public static int getYear(Machine machine, LocalDateTime date, @Nullable String zone) {
        return shownIn(machine, date, zone).getYear();
    }

    public static int getMonth(Machine machine, LocalDateTime date, @Nullable String zone) {
        return shownIn(machine, date, zone).getMonthValue();
    }

    public static int getDay(Machine machine, LocalDateTime date, @Nullable String zone) {
        return shownIn(machine, date, zone).getDayOfMonth();
    }

    public static int getHour(Machine machine, LocalDateTime date, @Nullable String zone) {
        return shownIn(machine, date, zone).getHour();
    }

    public static int getMinute(Machine machine, LocalDateTime date, @Nullable String zone) {
        return shownIn(machine, date, zone).getMinute();
    }

    public static int getSecond(Machine machine, LocalDateTime date, @Nullable String zone) {
        return shownIn(machine, date, zone).getSecond();
    }

    public static int getMillisecond(Machine machine, LocalDateTime date, @Nullable String zone) {
        return shownIn(machine, date, zone).get(ChronoField.MILLI_OF_SECOND);
    }

    private static LocalDateTime shownIn(Machine machine, LocalDateTime date, @Nullable String zone) {
        return zone == null
                ? date
                : moved(date, machine.formats().zone(), machine.formats().zone(zone));
    }

    private static LocalDateTime moved(LocalDateTime date, ZoneId from, ZoneId to) {
        return date.atZone(from).withZoneSameInstant(to).toLocalDateTime();
    }

    private static ChronoUnit unit(String name) {
        return switch (name) {
            case "year", "years" -> ChronoUnit.YEARS;
            case "month", "months" -> ChronoUnit.MONTHS;
            case "week", "weeks" -> ChronoUnit.WEEKS;
            case "day", "days" -> ChronoUnit.DAYS;
            case "hour", "hours" -> ChronoUnit.HOURS;
            case "minute", "minutes" -> ChronoUnit.MINUTES;
            case "second", "seconds" -> ChronoUnit.SECONDS;
            case "millisec" -> ChronoUnit.MILLIS;
            default ->
                throw new TenonException(Values.quoted(name)
                        + " is not one of year, month, week, day, hour, minute, second and millisec");
        };
    }
}
