package dev.tenon.data;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The rules of decimal fields. */
public final class Decimals {
    /** The most bytes that a long takes as text, with a sign, a leading zero and a point. */
    static final int LONGEST_SHORT = 22;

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

    /** The plain text of each unscaled value. None may be {@code Long.MIN_VALUE}. */
    public static BytesColumn spell(LongColumn column, int scale) {
        int rows = column.size();
        long[] values = column.values();
        long bits = 0;
        for (int row = 0; row < rows; row++) {
            bits |= Math.abs(values[row]);
        }
        int longest = Math.max(Long.toString(bits).length(), scale + 1) + 2;
        byte[] bytes = new byte[Bytes.arraySize((long) rows * longest + Bytes.SLACK)];
        int[] offsets = new int[rows + 1];
        int at = 0;
        for (int row = 0; row < rows; row++) {
            if (!column.isNull(row)) {
                at = Digits.putScaled(bytes, at, values[row], scale);
            }
            offsets[row + 1] = at;
        }
        return new BytesColumn(rows, bytes, offsets, column.nulls());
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
}
