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
}
