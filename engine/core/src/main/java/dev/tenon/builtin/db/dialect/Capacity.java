package dev.tenon.builtin.db.dialect;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a column holds unchanged. Databases round, cut or null what does not fit, often without a word, so
 * Tenon checks first.
 *
 * @param field the type of the values; null if the column keeps whatever it is given
 * @param least the bounds of an exact number; null if there are none to check
 * @param length the most characters of a text, or bytes; 0 for no limit
 * @param tick the microseconds of which a date or time must be a multiple
 * @param lacks a further test for values that do not fit, such as NaN
 * @param description the column's type in a message
 */
public record Capacity(
        @Nullable Field field,
        @Nullable BigDecimal least,
        @Nullable BigDecimal most,
        int length,
        long tick,
        @Nullable Predicate<Object> lacks,
        String description) {

    public static Capacity of(@Nullable Field field, String description) {
        return new Capacity(field, null, null, 0, 1, null, description);
    }

    Capacity between(@Nullable BigDecimal low, @Nullable BigDecimal high) {
        return new Capacity(field, low, high, length, tick, lacks, description);
    }

    Capacity upTo(int characters) {
        return new Capacity(field, least, most, characters, tick, lacks, description);
    }

    Capacity inTicksOf(long micros) {
        return new Capacity(field, least, most, length, micros, lacks, description);
    }

    Capacity lacking(Predicate<Object> test) {
        return new Capacity(field, least, most, length, tick, test, description);
    }

    /** Whether the column holds a value that is already of its kind: a number for a numeric column, and so on. */
    public boolean holds(Object value) {
        if (lacks != null && lacks.test(value)) {
            return false;
        }
        if (field == null) {
            return true;
        }
        if (value instanceof Number number && field.type().isNumeric()) {
            return holdsNumber(number, field);
        }
        if (value instanceof String text) {
            return length == 0 || text.codePointCount(0, text.length()) <= length;
        }
        if (value instanceof byte[] bytes) {
            return length == 0 || bytes.length <= length;
        }
        LocalTime time = value instanceof LocalDateTime date
                ? date.toLocalTime()
                : value instanceof LocalTime own ? own : LocalTime.MIDNIGHT;
        return time.toNanoOfDay() / 1000 % tick == 0;
    }

    /** True if a quick look at a column of this source shows that every value fits; false if each must be asked about. */
    public boolean plainlyHolds(Field source, Column column) {
        if (lacks != null) {
            return false;
        }
        if (field == null || source.type() == FieldType.BOOLEAN) {
            return true;
        }
        if (!source.type().isNumeric()) {
            return column instanceof BytesColumn text
                    ? length == 0
                            || IntStream.range(0, text.size())
                                    .allMatch(row -> text.end(row) - text.start(row) <= length)
                    : tick == 1 || holdsTicks((LongColumn) column);
        }
        if (field.type() == FieldType.NUMBER) {
            return source.type() != FieldType.LONG;
        }
        return source.type() != FieldType.NUMBER
                && (field.scale() == Field.ANY_SCALE
                        || (column instanceof LongColumn numbers
                                && source.scale() <= field.scale()
                                && holdsUnscaled(numbers, source.scale())));
    }

    private boolean holdsTicks(LongColumn column) {
        long rest = 0;
        for (int row = 0; row < column.size(); row++) {
            rest |= column.get(row) % tick;
        }
        return rest == 0;
    }

    private boolean holdsUnscaled(LongColumn column, int scale) {
        long low = 0;
        long high = 0;
        for (int row = 0; row < column.size(); row++) {
            low = Math.min(low, column.get(row));
            high = Math.max(high, column.get(row));
        }
        return isWithinBounds(BigDecimal.valueOf(low, scale)) && isWithinBounds(BigDecimal.valueOf(high, scale));
    }

    /** A binary column may round a fraction, as everybody expects, but must not change a whole number such as an id. */
    private boolean holdsNumber(Number number, Field target) {
        if (target.type() == FieldType.NUMBER) {
            return !(number instanceof Long whole)
                    || new BigDecimal(whole.doubleValue()).compareTo(BigDecimal.valueOf(whole)) == 0;
        }
        if (number instanceof Double binary && !Double.isFinite(binary)) {
            return false;
        }
        BigDecimal exact = number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
        return isWithinBounds(exact)
                && (target.scale() == Field.ANY_SCALE
                        || exact.stripTrailingZeros().scale() <= target.scale());
    }

    private boolean isWithinBounds(BigDecimal value) {
        return (least == null || value.compareTo(least) >= 0) && (most == null || value.compareTo(most) <= 0);
    }
}
