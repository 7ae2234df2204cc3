package dev.tenon.builtin.parquet;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.parquet.format.Type;

/** The types of decimal columns, which store the digits as a whole number, or as its bytes with the highest first. */
final class DecimalTypes {
    static final int MOST_DIGITS = 1_000;

    private DecimalTypes() {}

    static ColumnType of(SchemaNode leaf, int precision, int scale) {
        Type stored = leaf.element().getType();
        boolean whole = stored == Type.INT32 || stored == Type.INT64;
        if (precision < 1
                || precision > MOST_DIGITS
                || scale < 0
                || scale > precision
                || !(whole || PlainDecoder.givesBytes(stored))) {
            throw new Unreadable("the column " + Values.quoted(leaf.path()) + " is no valid decimal of up to "
                    + MOST_DIGITS + " digits");
        }
        Field field = Field.decimal("", precision, scale);
        if (precision > Field.LONG_DIGITS) {
            return ColumnType.boxing(field, (column, row) -> fitting(digits(column, row), field, row));
        }
        long highest = Decimals.powerOfTen(precision) - 1;
        return new ColumnType(field, column -> {
            LongColumn values = whole ? (LongColumn) column : longs((BytesColumn) column, field);
            int row = ColumnType.firstOutside(values, -highest, highest);
            if (row >= 0) {
                throw tooLong(field, row);
            }
            return values;
        });
    }

    private static LongColumn longs(BytesColumn column, Field field) {
        long[] values = new long[column.size()];
        byte[] bytes = column.bytes();
        for (int row = 0; row < values.length; row++) {
            long value = column.start(row) < column.end(row) && bytes[column.start(row)] < 0 ? -1 : 0;
            for (int at = column.start(row); at < column.end(row); at++) {
                if ((value << Byte.SIZE) >> Byte.SIZE != value) {
                    throw tooLong(field, row);
                }
                value = (value << Byte.SIZE) | (bytes[at] & 0xFF);
            }
            values[row] = value;
        }
        return new LongColumn(values.length, values, column.nulls());
    }

    private static BigInteger digits(Column column, int row) {
        if (column instanceof BytesColumn bytes) {
            int length = bytes.end(row) - bytes.start(row);
            return length == 0 ? BigInteger.ZERO : new BigInteger(bytes.bytes(), bytes.start(row), length);
        }
        return BigInteger.valueOf(((LongColumn) column).get(row));
    }

    private static BigDecimal fitting(BigInteger digits, Field field, int row) {
        BigDecimal value = new BigDecimal(digits, field.scale());
        // A digit takes less than four bits. Counting those is quick however long a damaged value is.
        if (digits.bitLength() > 4 * field.length() || value.precision() > field.length()) {
            throw tooLong(field, row);
        }
        return value;
    }

    private static BadCell tooLong(Field field, int row) {
        return new BadCell(row, "the value has more digits than its column, a " + field.typeName());
    }
}
