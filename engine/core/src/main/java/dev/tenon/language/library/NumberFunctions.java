package dev.tenon.language.library;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.TenonException;
import dev.tenon.language.machine.Comparisons;
import dev.tenon.language.machine.DecimalMath;
import dev.tenon.language.machine.Machine;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions on numbers that {@link Math} lacks. */
public final class NumberFunctions {
    private static final BigDecimal HALF = new BigDecimal("0.5");
    private static final int MOST_PLACES = 1000;

    private NumberFunctions() {}

    public static int abs(int value) {
        return ConversionFunctions.long2integer(Math.abs((long) value));
    }

    public static long abs(long value) {
        return value < 0 ? Math.negateExact(value) : value;
    }

    public static BigDecimal abs(BigDecimal value) {
        return value.abs();
    }

    public static BigDecimal ceil(BigDecimal value) {
        return value.setScale(0, RoundingMode.CEILING);
    }

    public static BigDecimal floor(BigDecimal value) {
        return value.setScale(0, RoundingMode.FLOOR);
    }

    public static long ceilToLong(BigDecimal value) {
        return DecimalMath.toLong(ceil(value));
    }

    public static long floorToLong(BigDecimal value) {
        return DecimalMath.toLong(floor(value));
    }

    public static long roundToLong(BigDecimal value) {
        return floorToLong(value.add(HALF));
    }

    /** In CTL2 a value out of range gives the nearest long, as its overflows do not fail either. */
    public static long roundToLong(Machine machine, double value) {
        return machine.isCtl2() || Math.abs(value) < 0x1p62 ? Math.round(value) : ConversionFunctions.wholePart(value);
    }

    public static BigDecimal round(BigDecimal value, int digits) {
        return rounded(value, digits, RoundingMode.HALF_UP);
    }

    public static double round(double value, int digits) {
        return Double.isFinite(value) ? round(BigDecimal.valueOf(value), digits).doubleValue() : value;
    }

    public static long round(long value, int digits) {
        return DecimalMath.toLong(round(BigDecimal.valueOf(value), digits));
    }

    public static int round(int value, int digits) {
        return ConversionFunctions.long2integer(round((long) value, digits));
    }

    public static BigDecimal roundHalfToEven(BigDecimal value, int digits) {
        return rounded(value, digits, RoundingMode.HALF_EVEN);
    }

    public static int signum(int value) {
        return Integer.signum(value);
    }

    public static long signum(long value) {
        return Long.signum(value);
    }

    public static int signum(BigDecimal value) {
        return value.signum();
    }

    public static @Nullable Object max(@Nullable Object first, @Nullable Object second) {
        return first == null || (second != null && Comparisons.compare(second, first) > 0) ? second : first;
    }

    public static @Nullable Object min(@Nullable Object first, @Nullable Object second) {
        return Comparisons.compare(second, first) < 0 ? second : first;
    }

    public static @Nullable Object max(List<?> values) {
        return values.stream()
                .filter(Objects::nonNull)
                .max(Comparisons::compare)
                .orElse(null);
    }

    public static @Nullable Object min(List<?> values) {
        return values.stream()
                .filter(Objects::nonNull)
                .min(Comparisons::compare)
                .orElse(null);
    }

    public static @Nullable Object largest(Object first, Object second, Object third, List<?> more) {
        return more.contains(null) ? null : max(max(first, second), max(third, max(more)));
    }

    public static @Nullable Object smallest(Object first, Object second, Object third, List<?> more) {
        return more.contains(null) ? null : min(min(first, second), min(third, min(more)));
    }

    public static BigDecimal pow(BigDecimal base, long exponent) {
        if (Math.abs((double) exponent) * Math.max(base.precision(), base.scale()) > DecimalMath.MOST_DIGITS) {
            throw new TenonException(
                    "the power " + exponent + " is too large to work out exactly; use toNumber() on the base");
        }
        BigDecimal power = base.pow((int) Math.abs(exponent));
        return exponent >= 0 ? power : requireNonNull(DecimalMath.divide(BigDecimal.ONE, power, DecimalMath.QUOTIENT));
    }

    public static BigDecimal pow(Machine machine, BigDecimal base, BigDecimal exponent) {
        if (machine.isCtl2()) {
            return DecimalMath.truncated(pow(base, ConversionFunctions.decimal2long(exponent)));
        }
        return ConversionFunctions.isWhole(exponent)
                ? pow(base, DecimalMath.toLong(exponent))
                : requireNonNull(DecimalMath.ofNumber(
                        Double.doubleToLongBits(Math.pow(base.doubleValue(), exponent.doubleValue()))));
    }

    public static double log2(double value) {
        int exponent = Math.getExponent(value);
        return exponent + Math.log(Math.scalb(value, -exponent)) / Math.log(2);
    }

    public static double e() {
        return Math.E;
    }

    public static double pi() {
        return Math.PI;
    }

    public static long largestSafeInteger() {
        return (1L << 53) - 1;
    }

    private static BigDecimal rounded(BigDecimal value, int digits, RoundingMode mode) {
        if (digits < -MOST_PLACES || digits > MOST_PLACES) {
            throw new TenonException("cannot round to " + digits + " digits; the most is " + MOST_PLACES);
        }
        return value.setScale(digits, mode).setScale(Math.max(0, digits));
    }
}
