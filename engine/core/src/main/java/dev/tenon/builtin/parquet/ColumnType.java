package dev.tenon.builtin.parquet;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.builtin.files.FileInput;
import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Inferred;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The field that a column of the file becomes, and how its stored values become the field's.
 *
 * @param conversion takes what a {@link ValueDecoder} gives, with nulls put in, and may reuse its arrays. It throws a
 *     {@link BadCell} rather than change a value
 */
record ColumnType(Field field, UnaryOperator<Column> conversion) {
    private static final int UUID_BYTES = 16;
    private static final int INTERVAL_BYTES = 12;
    private static final int UNSIGNED_LONG_DIGITS = 20;

    static ColumnType of(SchemaNode leaf) {
        SchemaElement column = leaf.element();
        if (column.getType() == Type.FIXED_LEN_BYTE_ARRAY && column.getType_length() <= 0) {
            throw Unreadable.damaged("the column " + Values.quoted(leaf.path()) + " has no width");
        }
        LogicalType logical = requireNonNullElse(column.getLogicalType(), new LogicalType());
        ConvertedType converted = column.getConverted_type();
        if (logical.isSetUNKNOWN()) {
            return boxing(Inferred.NO_VALUES.on(Field.of("", FieldType.STRING)), (stored, row) -> {
                throw Unreadable.damaged("a column of nulls has a value");
            });
        }
        if (logical.isSetDECIMAL()) {
            return DecimalTypes.of(
                    leaf,
                    logical.getDECIMAL().getPrecision(),
                    logical.getDECIMAL().getScale());
        }
        if (converted == ConvertedType.DECIMAL) {
            return DecimalTypes.of(leaf, column.getPrecision(), column.getScale());
        }
        TemporalType temporal = TemporalType.of(column);
        if (temporal != null) {
            return temporal.asValues();
        }
        boolean unsigned = converted == ConvertedType.UINT_32
                || converted == ConvertedType.UINT_64
                || (logical.isSetINTEGER()
                        && !logical.getINTEGER().isIsSigned()
                        && logical.getINTEGER().getBitWidth() >= Integer.SIZE);
        return switch (column.getType()) {
            case BOOLEAN -> asStored(FieldType.BOOLEAN);
            case INT32 ->
                unsigned ? mapping(FieldType.LONG, value -> value & 0xFFFF_FFFFL) : asStored(FieldType.INTEGER);
            case INT64 ->
                unsigned
                        ? boxing(
                                Field.decimal("", UNSIGNED_LONG_DIGITS, 0),
                                (stored, row) -> new BigDecimal(Long.toUnsignedString(((LongColumn) stored).get(row))))
                        : asStored(FieldType.LONG);
            case FLOAT -> mapping(FieldType.NUMBER, bits -> Double.doubleToLongBits(Float.intBitsToFloat((int) bits)));
            case DOUBLE -> mapping(FieldType.NUMBER, bits -> Double.doubleToLongBits(Double.longBitsToDouble(bits)));
            default -> ofBytes(logical, converted, PlainDecoder.width(column));
        };
    }

    /** The type for a column that is wanted as text: bytes are taken for UTF-8, and times keep their nanoseconds. */
    static ColumnType forText(SchemaNode leaf) {
        TemporalType temporal = TemporalType.of(leaf.element());
        ColumnType usual = of(leaf);
        return temporal != null ? temporal.asText() : usual.field.type() == FieldType.BYTE ? text() : usual;
    }

    /** The type for a column that is wanted as bytes: text is not checked. */
    static ColumnType forBytes(SchemaNode leaf) {
        ColumnType usual = of(leaf);
        boolean text = usual.field.type() == FieldType.STRING && leaf.element().getType() == Type.BYTE_ARRAY;
        return text ? asStored(FieldType.BYTE) : usual;
    }

    private static ColumnType ofBytes(LogicalType logical, @Nullable ConvertedType converted, int width) {
        if (logical.isSetSTRING()
                || logical.isSetENUM()
                || logical.isSetJSON()
                || converted == ConvertedType.UTF8
                || converted == ConvertedType.ENUM
                || converted == ConvertedType.JSON) {
            return text();
        }
        if (logical.isSetUUID() && width == UUID_BYTES) {
            return boxing(Field.of("", FieldType.STRING), (stored, row) -> uuid(bytes(stored, row)));
        }
        if (logical.isSetFLOAT16() && width == Short.BYTES) {
            return boxing(
                    Field.of("", FieldType.NUMBER),
                    (stored, row) -> halfFloat(bytes(stored, row).getShort()));
        }
        if (converted == ConvertedType.INTERVAL && width == INTERVAL_BYTES) {
            return boxing(Field.of("", FieldType.STRING), (stored, row) -> interval(bytes(stored, row)));
        }
        return asStored(FieldType.BYTE);
    }

    /** Gives the value of a row that is not null, boxed as {@link Values} does. */
    @FunctionalInterface
    interface Boxer {
        Object box(Column stored, int row);
    }

    /** A type that converts value by value, for what is rare or has no faster way. */
    static ColumnType boxing(Field field, Boxer boxer) {
        return new ColumnType(field, stored -> {
            ColumnBuilder values = ColumnBuilder.of(field, stored.size());
            for (int row = 0; row < stored.size(); row++) {
                Values.add(field, values, stored.isNull(row) ? null : boxer.box(stored, row));
            }
            return values.build();
        });
    }

    /** A row's bytes, for reading numbers that have their lowest byte first. */
    static ByteBuffer bytes(Column stored, int row) {
        BytesColumn column = (BytesColumn) stored;
        return ByteBuffer.wrap(column.bytes(), column.start(row), column.end(row) - column.start(row))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The first row whose value is not from {@code lowest} to {@code highest}, or -1. */
    static int firstOutside(LongColumn column, long lowest, long highest) {
        long[] values = column.values();
        for (int row = 0; row < column.size(); row++) {
            if (values[row] < lowest || values[row] > highest) {
                return row;
            }
        }
        return -1;
    }

    private static ColumnType asStored(FieldType type) {
        return new ColumnType(Field.of("", type), UnaryOperator.identity());
    }

    private static ColumnType mapping(FieldType type, LongUnaryOperator function) {
        return new ColumnType(Field.of("", type), stored -> {
            long[] values = ((LongColumn) stored).values();
            for (int row = 0; row < stored.size(); row++) {
                values[row] = function.applyAsLong(values[row]);
            }
            return stored;
        });
    }

    private static ColumnType text() {
        return new ColumnType(Field.of("", FieldType.STRING), stored -> requireText((BytesColumn) stored));
    }

    private static Column requireText(BytesColumn column) {
        byte[] bytes = column.bytes();
        int end = column.start(column.size());
        int at = 0;
        while (at < end && bytes[at] >= 0) {
            at += at + Long.BYTES <= end && (Bytes.word(bytes, at) & 0x8080_8080_8080_8080L) == 0 ? Long.BYTES : 1;
        }
        for (int row = 0; at < end && row < column.size(); row++) {
            if (FileInput.firstInvalid(bytes, column.start(row), column.end(row)) >= 0) {
                throw new BadCell(row, "the text is not valid UTF-8; give the field the type byte");
            }
        }
        return column;
    }

    private static String uuid(ByteBuffer bytes) {
        bytes.order(ByteOrder.BIG_ENDIAN);
        return new UUID(bytes.getLong(), bytes.getLong()).toString();
    }

    /** A number with a sign, 5 bits of exponent and 10 of fraction. */
    private static double halfFloat(short bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double size =
                switch (exponent) {
                    case 0 -> Math.scalb((double) fraction, -24);
                    case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
                    default -> Math.scalb((double) (fraction + 0x400), exponent - 25);
                };
        return bits < 0 ? -size : size;
    }

    /** Months, days and milliseconds, as ISO 8601 writes them. */
    private static String interval(ByteBuffer bytes) {
        return "P" + Integer.toUnsignedLong(bytes.getInt()) + "M" + Integer.toUnsignedLong(bytes.getInt()) + "DT"
                + BigDecimal.valueOf(Integer.toUnsignedLong(bytes.getInt()), 3)
                        .stripTrailingZeros()
                        .toPlainString() + "S";
    }
}
