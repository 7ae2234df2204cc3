package dev.tenon.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Single values as the objects that {@link FieldType} names, for drivers, messages and the window. */
public final class Values {
    private Values() {}

    public static @Nullable Object get(Field field, Column column, int row) {
        if (column.isNull(row)) {
            return null;
        }
        if (column instanceof BytesColumn bytes) {
            return switch (field.type()) {
                case STRING -> bytes.text(row);
                case DECIMAL -> new BigDecimal(bytes.text(row));
                default -> Arrays.copyOfRange(bytes.bytes(), bytes.start(row), bytes.end(row));
            };
        }
        long value = ((LongColumn) column).get(row);
        return switch (field.type()) {
            case INTEGER -> Integer.valueOf((int) value);
            case NUMBER -> Double.valueOf(Double.longBitsToDouble(value));
            case DECIMAL -> BigDecimal.valueOf(value, field.scale());
            case BOOLEAN -> Boolean.valueOf(value != 0);
            case DATE -> Dates.fromMicros(value);
            case TIME -> LocalTime.ofNanoOfDay(value * 1000);
            default -> Long.valueOf(value);
        };
    }

    /** Adds a value of the field's boxed type. A decimal is rounded half up to the field's scale. */
    public static void add(Field field, ColumnBuilder builder, @Nullable Object value) {
        if (value == null) {
            builder.addNull();
        } else if (builder instanceof BytesColumnBuilder bytes) {
            switch (field.type()) {
                case STRING -> bytes.add((String) value);
                case DECIMAL -> bytes.add(fit(field, value).toPlainString().getBytes(US_ASCII));
                default -> bytes.add((byte[]) value);
            }
        } else {
            ((LongColumnBuilder) builder).add(toLong(field, value));
        }
    }

    /** A value as people read it, with no format applied; {@code null} for null. */
    public static String text(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof LocalDateTime date) {
            LocalTime time = date.toLocalTime();
            return date.toLocalDate() + (time.equals(LocalTime.MIDNIGHT) ? "" : " " + text(time));
        }
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }

    /** A value for a message: text is {@link #quoted}. */
    public static String describe(@Nullable Object value) {
        return value instanceof String text ? quoted(text) : text(value);
    }

    /** Text in quotes, cut to a length that suits a message. */
    public static String quoted(String text) {
        int shown = 80;
        String cut = text.length() <= shown ? text : text.substring(0, shown) + "...";
        return '"' + cut.replace("\n", "\\n").replace("\r", "\\r") + '"';
    }

    /** How a {@link LongColumn} stores a boxed value of this field. */
    public static long toLong(Field field, Object value) {
        return switch (field.type()) {
            case NUMBER -> Double.doubleToLongBits(((Number) value).doubleValue());
            case DECIMAL -> fit(field, value).unscaledValue().longValue();
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case DATE -> Dates.toMicros((LocalDateTime) value);
            case TIME -> ((LocalTime) value).toNanoOfDay() / 1000;
            default -> ((Number) value).longValue();
        };
    }

    private static BigDecimal fit(Field field, Object value) {
        return Decimals.fit((BigDecimal) value, field, RoundingMode.HALF_UP);
    }
}
