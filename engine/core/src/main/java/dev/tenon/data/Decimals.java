package dev.tenon.data;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The rules of decimal fields. */
public final class Decimals {
    private static final long[] POWERS = new long[Field.LONG_DIGITS + 1];

    static {
        POWERS[0] = 1;
        for (int i = 1; i < POWERS.length; i++) {
            POWERS[i] = POWERS[i - 1] * 10;
        }
    }

    private Decimals() {}

    /** Ten to a power from 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWERS[exponent];
    }

    /** The value at the field's scale. Fails if its whole part does not fit. */
    public static BigDecimal fit(BigDecimal value, Field field, RoundingMode rounding) {
        if (field.scale() == Field.ANY_SCALE) {
            return value;
        }
        int wholeDigits = field.length() - field.scale();
        if (value.signum() == 0 || value.precision() - value.scale() <= wholeDigits) {
            BigDecimal scaled = value.setScale(field.scale(), rounding);
            if (scaled.signum() == 0 || scaled.precision() <= field.length()) {
                return scaled;
            }
        }
        throw new TenonException(value + " does not fit field \"" + field.name() + "\", a " + field.typeName());
    }

    /** The same records under a schema that differs in the sizes of decimals. Fails rather than lose a digit. */
    public static Batch rescale(Batch batch, Schema from, Schema to) {
        Column[] columns = new Column[to.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = to.field(i).holdsColumnOf(from.field(i))
                    ? batch.column(i)
                    : rescale(batch.column(i), from.field(i), to.field(i));
        }
        return new Batch(batch.size(), columns);
    }

    private static Column rescale(Column column, Field from, Field to) {
        ColumnBuilder rescaled = ColumnBuilder.of(to, column.size());
        for (int row = 0; row < column.size(); row++) {
            BigDecimal value = (BigDecimal) Values.get(from, column, row);
            if (value != null && fit(value, to, RoundingMode.DOWN).compareTo(value) != 0) {
                throw new TenonException(
                        value + " has more decimals than field \"" + to.name() + "\", a " + to.typeName());
            }
            Values.add(to, rescaled, value);
        }
        return rescaled.build();
    }
}
