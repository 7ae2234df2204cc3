package dev.tenon.builtin.compare;

import dev.tenon.data.Values;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The exact value of a numeric field of any type. Null, NaN and each infinity are near nothing but themselves.
 *
 * @param value zero unless it is finite
 */
record Amount(Kind kind, BigDecimal value) implements Comparable<Amount> {
    enum Kind {
        NULL,
        MINUS_INFINITY,
        FINITE,
        INFINITY,
        NAN
    }

    /** @param boxed as {@link Values#get} gives it */
    static Amount of(@Nullable Object boxed) {
        if (boxed == null) {
            return new Amount(Kind.NULL, BigDecimal.ZERO);
        }
        if (boxed instanceof Double number) {
            return ofDouble(number);
        }
        return new Amount(
                Kind.FINITE,
                boxed instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) boxed).longValue()));
    }

    /** As in a key, a fraction counts as the decimal that it prints as. So 10.01 and 10 differ by exactly 0.01. */
    private static Amount ofDouble(double number) {
        if (!Double.isFinite(number)) {
            return new Amount(
                    Double.isNaN(number) ? Kind.NAN : number > 0 ? Kind.INFINITY : Kind.MINUS_INFINITY,
                    BigDecimal.ZERO);
        }
        boolean whole = number == Math.rint(number) && Math.abs(number) < 1e19;
        return new Amount(Kind.FINITE, whole ? new BigDecimal(number) : BigDecimal.valueOf(number));
    }

    Amount plus(BigDecimal more) {
        return kind == Kind.FINITE ? new Amount(kind, value.add(more)) : this;
    }

    boolean isNear(Amount other, BigDecimal tolerance) {
        return kind == other.kind && value.subtract(other.value).abs().compareTo(tolerance) <= 0;
    }

    @Override
    public int compareTo(Amount other) {
        return kind != other.kind ? kind.compareTo(other.kind) : value.compareTo(other.value);
    }
}
