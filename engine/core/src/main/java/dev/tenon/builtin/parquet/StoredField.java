package dev.tenon.builtin.parquet;

import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.Dates;
import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** A field with the column that it is written as. */
record StoredField(Field field, SchemaElement element) {
    private static final int INT_DIGITS = 9;

    /** A decimal is stored with this length and scale, which hold all its values. */
    static StoredField of(Field field, int length, int scale) {
        SchemaElement column = new SchemaElement(field.name()).setRepetition_type(FieldRepetitionType.OPTIONAL);
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        return new StoredField(
                field,
                switch (field.type()) {
                    case STRING ->
                        column.setType(Type.BYTE_ARRAY)
                                .setConverted_type(ConvertedType.UTF8)
                                .setLogicalType(LogicalType.STRING(new StringType()));
                    case BYTE -> column.setType(Type.BYTE_ARRAY);
                    case INTEGER -> column.setType(Type.INT32);
                    case LONG -> column.setType(Type.INT64);
                    case NUMBER -> column.setType(Type.DOUBLE);
                    case BOOLEAN -> column.setType(Type.BOOLEAN);
                    case DECIMAL -> decimal(column, length, scale);
                    case DATE ->
                        Dates.holdsOnlyDays(field)
                                ? column.setType(Type.INT32)
                                        .setConverted_type(ConvertedType.DATE)
                                        .setLogicalType(LogicalType.DATE(new DateType()))
                                : column.setType(Type.INT64)
                                        .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                                        .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, micros)));
                    case TIME ->
                        column.setType(Type.INT64)
                                .setConverted_type(ConvertedType.TIME_MICROS)
                                .setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
                });
    }

    private static SchemaElement decimal(SchemaElement column, int length, int scale) {
        column.setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(length)
                .setScale(scale)
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, length)));
        if (length <= Field.LONG_DIGITS) {
            return column.setType(length <= INT_DIGITS ? Type.INT32 : Type.INT64);
        }
        return column.setType(Type.FIXED_LEN_BYTE_ARRAY)
                .setType_length(BigInteger.TEN.pow(length).bitLength() / Byte.SIZE + 1);
    }

    /**
     * The values in the form that a {@link ValueDecoder} gives back.
     *
     * @throws BadCell if the column cannot hold one
     */
    Column toStored(Column values) {
        if (element.getType() == Type.FIXED_LEN_BYTE_ARRAY) {
            return digitsAsBytes(values);
        }
        if (field.type() == FieldType.DECIMAL) {
            long highest = Decimals.powerOfTen(field.length()) - 1;
            int row = ColumnType.firstOutside((LongColumn) values, -highest, highest);
            if (row >= 0) {
                throw tooLong(values, row);
            }
        }
        return element.getConverted_type() == ConvertedType.DATE ? days((LongColumn) values) : values;
    }

    private Column digitsAsBytes(Column values) {
        byte[] padded = new byte[element.getType_length()];
        BytesColumnBuilder stored = new BytesColumnBuilder(values.size(), values.size() * padded.length);
        for (int row = 0; row < values.size(); row++) {
            if (Values.get(field, values, row) instanceof BigDecimal value) {
                BigDecimal scaled = value.setScale(element.getScale(), RoundingMode.UNNECESSARY);
                if (scaled.precision() > element.getPrecision()) {
                    throw tooLong(values, row);
                }
                byte[] digits = scaled.unscaledValue().toByteArray();
                Arrays.fill(padded, (byte) (value.signum() < 0 ? -1 : 0));
                System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
                stored.add(padded);
            } else {
                stored.addNull();
            }
        }
        return stored.build();
    }

    private Column days(LongColumn dates) {
        long[] days = new long[dates.size()];
        for (int row = 0; row < days.length; row++) {
            if (dates.get(row) % Dates.MICROS_PER_DAY != 0) {
                throw new BadCell(
                        row,
                        quoted(dates, row)
                                + " has a time of day, but the field's format makes it a column of days; remove the format");
            }
            days[row] = dates.get(row) / Dates.MICROS_PER_DAY;
        }
        return new LongColumn(days.length, days, dates.nulls());
    }

    private BadCell tooLong(Column values, int row) {
        return new BadCell(
                row, quoted(values, row) + " is too large for " + field.typeName() + "; raise the field's length");
    }

    private String quoted(Column values, int row) {
        return Values.quoted(Values.text(Values.get(field, values, row)));
    }
}
