package dev.tenon.data.text;

import dev.tenon.data.Field;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The digits of a column's numbers under one decimal separator, and so the narrowest field that holds them all. */
final class NumberSize {
    private static final int DEFAULT_LENGTH = 12;

    /** The first value that is no number under this separator; empty while there is none. */
    private String refutation = "";

    private int leastDigits = Integer.MAX_VALUE;
    private int mostDigits;

    private int leastScale = Integer.MAX_VALUE;
    private int mostScale;
    private int mostBits;

    /** Bit n is set if some value has n decimals. */
    private long scales;

    /** Bit n is set if some value would have n decimals after dropping trailing zeros: 1.500 sets bits 1 and 2. */
    private long shortenedScales;

    /**
     * @param digits those before the decimals
     * @param zeros the decimals at the end that are 0
     * @param bits what a whole number needs, without its sign
     */
    void add(int digits, int scale, int zeros, int bits) {
        leastDigits = Math.min(leastDigits, digits);
        mostDigits = Math.max(mostDigits, digits);

        leastScale = Math.min(leastScale, scale);
        mostScale = Math.max(mostScale, scale);
        mostBits = Math.max(mostBits, bits);
        scales |= 1L << scale;
        shortenedScales |= ((1L << zeros) - 1) << (scale - zeros);
    }

    /** @param number null if the text is no number under this separator */
    void add(@Nullable BigDecimal number, String text) {
        if (number == null) {
            refute(text);
            return;
        }
        int digits = (int) Math.min(Integer.MAX_VALUE / 2, Math.max(1, (long) number.precision() - number.scale()));
        int scale = Math.min(Integer.MAX_VALUE / 2, Math.max(0, number.scale()));
        int zeros = Math.max(0, scale - Math.max(0, number.stripTrailingZeros().scale()));
        add(
                digits,
                scale,
                zeros,
                scale > 0 || digits > Field.LONG_DIGITS + 1
                        ? Long.SIZE
                        : number.toBigInteger().bitLength());
    }

    void refute(String text) {
        refutation = isPossible() ? text : refutation;
    }

    boolean isPossible() {
        return refutation.isEmpty();
    }

    String refutation() {
        return refutation;
    }

    boolean hasDecimals() {
        return mostScale > 0;
    }

    /** Whether all values have as many whole digits, so that their texts are in the order of the numbers. */
    boolean isOfOneWidth() {
        return leastDigits >= mostDigits;
    }

    /**
     * Whether the column might hold one number with different counts of trailing zeros, such as 1.5 and 1.50. False
     * means it certainly does not.
     */
    boolean mayRepeatWithZeros() {
        return (scales & shortenedScales) != 0;
    }

    /**
     * Whether the values look as programs print doubles: always with a point, and with no trailing zero except in x.0.
     */
    boolean looksBinary() {
        return leastScale > 0 && shortenedScales >>> 1 == 0;
    }

    Field field(String name) {
        int digits = mostDigits + mostScale;
        if (mostScale == 0 && mostBits < Long.SIZE) {
            return Field.wholeNumber(name, mostBits);
        }
        return leastScale == mostScale && digits <= Field.LONG_DIGITS
                ? Field.decimal(name, digits + 2 <= DEFAULT_LENGTH ? DEFAULT_LENGTH : Field.LONG_DIGITS, mostScale)
                : Field.anyDecimal(name);
    }
}
