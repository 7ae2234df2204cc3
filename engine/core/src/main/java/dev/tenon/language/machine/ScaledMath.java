package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;

import dev.tenon.data.Field;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Decimals as unscaled longs of up to 18 digits, whose scale the compiler knows. A result that is longer is {@link #TOO_LONG},
 * and the code then works it out again with {@link DecimalMath}.
 */
public final class ScaledMath {
    public static final long TOO_LONG = Long.MIN_VALUE;

    private static final long LIMIT = 1_000_000_000_000_000_000L;

    private ScaledMath() {}

    public static boolean fits(long value) {
        return value != TOO_LONG;
    }

    public static long ofLong(long value) {
        return isShort(value) || value == NULL ? value : TOO_LONG;
    }

    public static long ofDecimal(@Nullable BigDecimal value, int scale) {
        if (value == null) {
            return NULL;
        }
        return value.scale() != scale || value.precision() > Field.LONG_DIGITS
                ? TOO_LONG
                : value.scaleByPowerOfTen(scale).longValue();
    }

    public static long add(long a, long b) {
        return isShort(a) && isShort(b) ? limited(a + b) : absent(a, b);
    }

    public static long subtract(long a, long b) {
        return isShort(a) && isShort(b) ? limited(a - b) : absent(a, b);
    }

    public static long multiply(long a, long b) {
        if (!isShort(a) || !isShort(b)) {
            return absent(a, b);
        }
        long product = a * b;
        // The product fits a long if its upper 64 bits only repeat its sign.
        return Math.multiplyHigh(a, b) == product >> 63 ? limited(product) : TOO_LONG;
    }

    /** The quotient with no digits after the point. */
    public static long divide(long a, long b, Rounding rounding) {
        if (!isShort(a) || !isShort(b) || b == 0) {
            return b == 0 ? TOO_LONG : absent(a, b);
        }
        long quotient = a / b;
        long remainder = Math.abs(a - quotient * b);
        int sign = (a ^ b) < 0 ? -1 : 1;
        return remainder != 0 && rounding.movesAway(sign, remainder, Math.abs(b)) ? quotient + sign : quotient;
    }

    /** The value if it is null or smaller than {@code limit}. */
    public static long within(long value, long limit) {
        return (value < limit && value > -limit) || value == NULL ? value : TOO_LONG;
    }

    /** The quotient if it is exact within a few more digits; {@code BigDecimal} is slow to find that out. */
    static @Nullable BigDecimal shortQuotient(BigDecimal a, BigDecimal b) {
        long dividend = ofDecimal(a, a.scale());
        long divisor = ofDecimal(b, b.scale());
        for (int more = 0; more <= 6 && fits(dividend) && fits(divisor); more++) {
            if (dividend % divisor == 0) {
                return BigDecimal.valueOf(dividend / divisor, a.scale() - b.scale() + more);
            }
            dividend = multiply(dividend, 10);
        }
        return null;
    }

    private static boolean isShort(long value) {
        return value < LIMIT && value > -LIMIT;
    }

    private static long limited(long value) {
        return isShort(value) ? value : TOO_LONG;
    }

    private static long absent(long a, long b) {
        return a == TOO_LONG || b == TOO_LONG ? TOO_LONG : NULL;
    }
}
