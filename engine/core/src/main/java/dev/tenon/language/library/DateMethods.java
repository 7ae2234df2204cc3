package dev.tenon.language.library;

import dev.tenon.language.machine.Machine;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** JavaScript's {@code Date}. */
public final class DateMethods {
    private static final DateTimeFormatter ISO =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT);

    private DateMethods() {}

    public static LocalDateTime same(LocalDateTime date) {
        return date;
    }

    /** Parts past their range carry over, so day 0 is the last of the month before. */
    public static LocalDateTime of(int year, int month, int day, int hour, int minute, int second) {
        return LocalDateTime.of(year, 1, 1, 0, 0)
                .plusMonths(month)
                .plusDays(day - 1L)
                .plusHours(hour)
                .plusMinutes(minute)
                .plusSeconds(second);
    }

    public static long now(Machine machine) {
        return DateFunctions.date2long(machine, DateFunctions.today());
    }

    public static int getFullYear(LocalDateTime date) {
        return date.getYear();
    }

    public static int getMonth(LocalDateTime date) {
        return date.getMonthValue() - 1;
    }

    public static int getDate(LocalDateTime date) {
        return date.getDayOfMonth();
    }

    public static int getDay(LocalDateTime date) {
        return date.getDayOfWeek().getValue() % 7;
    }

    public static int getHours(LocalDateTime date) {
        return date.getHour();
    }

    public static int getHours(LocalTime time) {
        return time.getHour();
    }

    public static int getMinutes(LocalDateTime date) {
        return date.getMinute();
    }

    public static int getMinutes(LocalTime time) {
        return time.getMinute();
    }

    public static int getSeconds(LocalDateTime date) {
        return date.getSecond();
    }

    public static int getSeconds(LocalTime time) {
        return time.getSecond();
    }

    public static String toISOString(LocalDateTime date) {
        return ISO.format(date);
    }
}
