package dev.tenon.data.text;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Field;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;

/** A field's {@code format} property as a formatter. */
final class Formats {
    static final String ISO_DAY = "yyyy-MM-dd";

    private Formats() {}

    static DateTimeFormatter dates(Field field, String format, boolean forReading) {
        String pattern = format.replaceFirst("^(java|joda):", "");
        if (format.startsWith("iso-8601:")) {
            pattern = format.endsWith(":date")
                    ? ISO_DAY
                    : format.endsWith(":time") ? "HH:mm:ss" : "yyyy-MM-dd'T'HH:mm:ss";
        }
        try {
            DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(forReading ? unpadded(pattern) : pattern);
            return builder.parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Notation.localeOf(field))
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw invalid(field, format, e);
        }
    }

    static DecimalFormat numbers(Field field, String format) {
        try {
            DecimalFormat numbers =
                    new DecimalFormat(format, DecimalFormatSymbols.getInstance(Notation.localeOf(field)));
            numbers.setRoundingMode(RoundingMode.HALF_UP);
            return numbers;
        } catch (IllegalArgumentException e) {
            throw invalid(field, format, e);
        }
    }

    /** The zone in which a format with an offset is read and written. */
    static ZoneId zone(Field field) {
        try {
            return ZoneId.of(
                    requireNonNullElse(field.property("timeZone"), "UTC").replaceFirst("^(java|joda):", ""));
        } catch (DateTimeException e) {
            throw new TenonException("field " + Values.quoted(field.name()) + ": " + e.getMessage(), e);
        }
    }

    /** Spreadsheets drop leading zeros, so dd/MM also reads 3/4. */
    private static String unpadded(String pattern) {
        return pattern.contains("'") ? pattern : pattern.replaceAll("(?<!\\p{Alpha})([dMHh])\\1(?!\\p{Alpha})", "$1");
    }

    private static TenonException invalid(Field field, String format, IllegalArgumentException e) {
        return new TenonException(
                "field " + Values.quoted(field.name()) + ": the format " + Values.quoted(format) + " is not valid: "
                        + e.getMessage(),
                e);
    }
}
