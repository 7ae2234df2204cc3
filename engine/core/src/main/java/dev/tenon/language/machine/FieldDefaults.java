package dev.tenon.language.machine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.TenonException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** What a field with {@code nullable="false"} holds instead of null. */
public final class FieldDefaults {
    private FieldDefaults() {}

    public static boolean isRequired(Field field) {
        return "false".equalsIgnoreCase(field.property("nullable"));
    }

    /** The value, or the field's default if the value is null. */
    public static Object orDefault(@Nullable Object value, Field field) {
        if (value == null && field.property("default") == null) {
            throw new TenonException("field \"" + field.name() + "\" is not nullable and has no default");
        }
        return value == null ? requireNonNull(cleared(field)) : value;
    }

    /** The value of a cleared field. */
    static @Nullable Object cleared(Field field) {
        if (!isRequired(field)) {
            return null;
        }
        String text = field.property("default");
        try {
            return text == null ? empty(field.type()) : parse(text, field);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new TenonException("the default of field \"" + field.name() + "\" is not a valid " + field.type(), e);
        }
    }

    /** What a CTL2 variable starts as. */
    public static Object empty(FieldType type) {
        return switch (type) {
            case STRING -> "";
            case INTEGER -> Integer.valueOf(0);
            case LONG -> Long.valueOf(0);
            case NUMBER -> Double.valueOf(0);
            case DECIMAL -> BigDecimal.ZERO;
            case BOOLEAN -> false;
            case DATE -> LocalDateTime.ofInstant(Instant.EPOCH, ZoneId.systemDefault());
            case TIME -> LocalTime.MIDNIGHT;
            case BYTE -> new byte[0];
        };
    }

    private static Object parse(String text, Field field) {
        return switch (field.type()) {
            case STRING -> text;
            case INTEGER -> Integer.valueOf(text.strip());
            case LONG -> Long.valueOf(text.strip());
            case NUMBER -> Double.valueOf(text);
            case DECIMAL -> new BigDecimal(text.strip());
            case BOOLEAN -> Boolean.valueOf(text.strip());
            case DATE ->
                new FormatCache(ZoneOffset.UTC)
                        .parseDate(
                                text,
                                requireNonNullElse(field.property("format"), "yyyy-MM-dd"),
                                field.property("locale"),
                                null,
                                false);
            case TIME -> LocalTime.parse(text.strip());
            case BYTE -> text.getBytes(UTF_8);
        };
    }
}
