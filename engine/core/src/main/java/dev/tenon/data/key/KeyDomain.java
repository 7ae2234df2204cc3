package dev.tenon.data.key;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.Decimals;
import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Inferred;
import dev.tenon.data.LongColumn;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.ColumnFormatter;
import dev.tenon.data.text.Instants;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * The common form to which one part of a key is converted on every input, so that an integer on one side can be
 * compared with a decimal on the other.
 */
record KeyDomain(Kind kind, int scale) {
    enum Kind {
        /** Longs, decimals at {@code scale}. */
        FIXED,
        DOUBLE,
        /** Numbers of any size and type, as bytes. */
        WIDE,
        TEXT,
        /** Timestamps with offsets, stored as text. */
        INSTANT,
        BYTES
    }

    private static final int INTEGER_DIGITS = 10;

    /** The fields must be comparable with each other. */
    static KeyDomain of(List<Field> all) {
        List<Field> fields =
                all.stream().filter(field -> !Inferred.NO_VALUES.marks(field)).toList();
        if (!fields.isEmpty() && fields.stream().allMatch(Doubt::holdsInstants)) {
            return new KeyDomain(Kind.INSTANT, 0);
        }
        if (fields.isEmpty() || fields.stream().anyMatch(field -> field.type() == FieldType.STRING)) {
            return new KeyDomain(Kind.TEXT, 0);
        }
        FieldType type = fields.get(0).type();
        if (!type.isNumeric()) {
            return new KeyDomain(type == FieldType.BYTE ? Kind.BYTES : Kind.FIXED, 0);
        }
        if (fields.stream().allMatch(field -> field.type() == FieldType.NUMBER)) {
            return new KeyDomain(Kind.DOUBLE, 0);
        }
        int scale = fields.stream().mapToInt(Field::scale).max().orElse(0);
        boolean fits = fields.stream()
                .allMatch(field -> field.storedAsLong()
                        && switch (field.type()) {
                            case INTEGER -> INTEGER_DIGITS + scale <= Field.LONG_DIGITS;
                            case LONG -> scale == 0;
                            case DECIMAL -> field.length() + scale - field.scale() <= Field.LONG_DIGITS;
                            default -> false;
                        });
        return new KeyDomain(fits ? Kind.FIXED : Kind.WIDE, scale);
    }

    /** The column as longs or bytes whose natural order is that of the values. */
    Column normalize(Field field, Column column, Set<KeyCleanup> cleanups) {
        if (Inferred.NO_VALUES.marks(field) && (kind == Kind.FIXED || kind == Kind.DOUBLE || kind == Kind.WIDE)) {
            return nothing(field, column);
        }
        return switch (kind) {
            case FIXED ->
                field.scale() == scale
                        ? column
                        : rescaled((LongColumn) column, Decimals.powerOfTen(scale - field.scale()));
            case DOUBLE -> orderedBits((LongColumn) column);
            case WIDE -> wide(field, column);
            case TEXT -> {
                BytesColumn text = field.type() == FieldType.STRING
                        ? (BytesColumn) column
                        : new ColumnFormatter(field).format(column);
                yield cleanups.isEmpty() ? text : KeyCleanup.apply(cleanups, text);
            }
            case INSTANT -> instants((BytesColumn) column);
            case BYTES -> column;
        };
    }

    /**
     * All-null keys for a column that had no values when its type was inferred, and is now compared with numbers or
     * dates. Fails if it has values after all.
     */
    private Column nothing(Field field, Column column) {
        for (int row = 0; row < column.size(); row++) {
            if (!column.isNull(row)) {
                throw new TenonException(
                        "field " + Values.quoted(field.name())
                                + " had no values when its type was inferred, and now has some; give it a type in the metadata");
            }
        }
        return kind == Kind.WIDE ? column : Column.ofNulls(Field.of("", FieldType.LONG), column.size());
    }

    private static Column instants(BytesColumn column) {
        BytesColumnBuilder keys = new BytesColumnBuilder(column.size(), 16 * column.size());
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                keys.addNull();
            } else {
                keys.add(Instants.orderKey(column.text(row)));
            }
        }
        return keys.build();
    }

    private static Column rescaled(LongColumn column, long factor) {
        long[] values = new long[column.size()];
        Arrays.setAll(values, row -> column.get(row) * factor);
        return new LongColumn(values.length, values, column.nulls());
    }

    private static Column orderedBits(LongColumn column) {
        long[] values = new long[column.size()];
        for (int row = 0; row < values.length; row++) {
            // Adding zero makes -0.0 the same key as 0.0.
            long bits = Double.doubleToLongBits(Double.longBitsToDouble(column.get(row)) + 0.0);
            // The bits of negative doubles sort backwards, so for those all but the sign bit are inverted.
            values[row] = bits ^ ((bits >> 63) >>> 1);
        }
        return new LongColumn(values.length, values, column.nulls());
    }

    private static Column wide(Field field, Column column) {
        BytesColumnBuilder keys = new BytesColumnBuilder(column.size(), 16 * column.size());
        for (int row = 0; row < column.size(); row++) {
            Object value = Values.get(field, column, row);
            if (value == null) {
                keys.addNull();
            } else if (value instanceof Double number && !Double.isFinite(number)) {
                keys.add(new byte[] {(byte) (number.isNaN() ? 6 : number > 0 ? 5 : 1)});
            } else if (value instanceof Double number) {
                // A fraction counts as the decimal that it prints as, so the double 0.1 equals the decimal 0.1. A whole
                // number counts as its exact value.
                keys.add(ordered(
                        number == Math.rint(number) && Math.abs(number) < 1e19
                                ? new BigDecimal(number)
                                : BigDecimal.valueOf(number)));
            } else {
                keys.add(ordered(
                        value instanceof BigDecimal decimal
                                ? decimal
                                : BigDecimal.valueOf(((Number) value).longValue())));
            }
        }
        return keys.build();
    }

    /**
     * Bytes whose unsigned order is that of the numbers: a byte for the sign, then the exponent, the digits and a zero
     * byte. For a negative number all but the sign are inverted, since a larger magnitude must sort first.
     */
    private static byte[] ordered(BigDecimal value) {
        BigDecimal size = value.abs().stripTrailingZeros();
        byte[] digits = size.unscaledValue().toString().getBytes(US_ASCII);
        byte[] key = ByteBuffer.allocate(digits.length + 6)
                .put((byte) (3 + value.signum()))
                .putInt((size.precision() - size.scale()) ^ Integer.MIN_VALUE)
                .put(digits)
                .array();
        for (int i = 1; value.signum() < 0 && i < key.length; i++) {
            key[i] = (byte) ~key[i];
        }
        return key;
    }
}
