package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;
import static java.util.Objects.requireNonNull;

import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import dev.tenon.data.TenonException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The operators and conversions of decimals. Null gives null. */
public final class DecimalMath {
    /** Stops a runaway loop long before one multiplication takes seconds. */
    public static final int MOST_DIGITS = 100_000;

    public static final MathContext QUOTIENT = new MathContext(34, RoundingMode.HALF_UP);
    public static final MathContext CTL2 = new MathContext(32, RoundingMode.DOWN);

    private DecimalMath() {}

    public static @Nullable BigDecimal add(@Nullable BigDecimal a, @Nullable BigDecimal b) {
        return a == null || b == null ? null : a.add(b);
    }

    public static @Nullable BigDecimal subtract(@Nullable BigDecimal a, @Nullable BigDecimal b) {
        return a == null || b == null ? null : a.subtract(b);
    }

    public static @Nullable BigDecimal multiply(@Nullable BigDecimal a, @Nullable BigDecimal b) {
        return a == null || b == null ? null : bounded(a.multiply(b));
    }

    public static @Nullable BigDecimal divide(@Nullable BigDecimal a, @Nullable BigDecimal b, MathContext digits) {
        if (a == null || b == null) {
            return null;
        }
        BigDecimal quotient = ScaledMath.shortQuotient(a, divisor(b));
        if (quotient == null) {
            quotient = bounded(a.divide(b, digits));
        }
        return quotient.scale() < 0 ? quotient.setScale(0) : quotient;
    }

    public static @Nullable BigDecimal remainder(@Nullable BigDecimal a, @Nullable BigDecimal b) {
        return a == null || b == null ? null : a.remainder(divisor(b)).setScale(Math.max(a.scale(), b.scale()));
    }

    public static @Nullable BigDecimal rounded(@Nullable BigDecimal value, int scale, Rounding rounding) {
        return value == null ? null : value.setScale(scale, rounding.mode(value.signum()));
    }

    public static BigDecimal truncated(BigDecimal value) {
        return value.round(CTL2);
    }

    public static BigDecimal bounded(BigDecimal value) {
        if (value.precision() > MOST_DIGITS || Math.abs((long) value.scale()) > MOST_DIGITS) {
            throw new TenonException("a decimal has grown beyond " + MOST_DIGITS + " digits");
        }
        return value;
    }

    public static @Nullable BigDecimal ofUnscaled(long value, int scale) {
        return value == NULL ? null : BigDecimal.valueOf(value, scale);
    }

    /** The shortest decimal that reads back as this number. */
    public static @Nullable BigDecimal ofNumber(long bits) {
        if (bits == NULL) {
            return null;
        }
        BigDecimal value = BigDecimal.valueOf(finite(bits)).stripTrailingZeros();
        return value.scale() < 0 ? value.setScale(0) : value;
    }

    /** The number with its binary error, as CTL2 converts it. */
    public static @Nullable BigDecimal ofBinary(long bits) {
        return bits == NULL ? null : new BigDecimal(finite(bits), CTL2);
    }

    public static long toNumber(@Nullable BigDecimal value) {
        return value == null ? NULL : Double.doubleToLongBits(value.doubleValue());
    }

    public static long toLong(@Nullable BigDecimal value) {
        try {
            return value == null ? NULL : Boxes.checked(value.longValueExact());
        } catch (ArithmeticException e) {
            boolean whole = requireNonNull(value).stripTrailingZeros().scale() <= 0;
            throw new TenonException(
                    whole
                            ? "integer overflow: " + value + " does not fit a long"
                            : value + " is not a whole number; round it first",
                    e);
        }
    }

    /** The same value with more digits after the point. */
    public static @Nullable BigDecimal padded(@Nullable BigDecimal value, int scale) {
        return value == null ? null : value.setScale(Math.max(scale, value.scale()));
    }

    public static @Nullable BigDecimal fitted(@Nullable BigDecimal value, Field field, RoundingMode rounding) {
        return value == null ? null : Decimals.fit(value, field, rounding);
    }

    /** What a field of up to 18 digits stores for this value. */
    public static long unscaled(@Nullable BigDecimal value, Field field, RoundingMode rounding) {
        return value == null
                ? NULL
                : Decimals.fit(value, field, rounding)
                        .scaleByPowerOfTen(field.scale())
                        .longValue();
    }

    private static double finite(long bits) {
        double value = Arithmetic.number(bits);
        if (!Double.isFinite(value)) {
            throw new TenonException(value + " has no exact value");
        }
        return value;
    }

    private static BigDecimal divisor(BigDecimal value) {
        if (value.signum() == 0) {
            throw new TenonException("division by zero");
        }
        return value;
    }
}
