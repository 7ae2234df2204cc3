package dev.tenon.builtin.group;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One output field of an aggregation: a function of an input field, or else a constant.
 *
 * @param marker in a cogroup, the field that is null in the rows of other inputs, which this measure skips; -1 to take
 *     every row
 */
record Measure(
        Field output,
        @Nullable AggregateFunction function,
        int field,
        int marker,
        @Nullable Object constant) {
    /** A {@code number} field holds every whole number of up to this many digits exactly. */
    private static final int NUMBER_DIGITS = 15;

    /** Refuses an exact mean or median whose whole part a {@code number} field would change. */
    void checkWholePart(@Nullable Object result) {
        if ((function == AggregateFunction.AVG || function == AggregateFunction.MEDIAN)
                && output.type() == FieldType.NUMBER
                && result instanceof BigDecimal exact
                && exact.precision() - exact.scale() > NUMBER_DIGITS
                && !isWithinOne(exact.doubleValue(), exact)) {
            throw new TenonException("field " + Values.quoted(output.name()) + ": the " + function.label() + " "
                    + Values.quoted(exact.toPlainString()) + " has more digits than a number holds;"
                    + " declare this field, or the one that it is made of, as a decimal");
        }
    }

    private static boolean isWithinOne(double number, BigDecimal exact) {
        return Double.isFinite(number)
                && BigDecimal.valueOf(number).subtract(exact).abs().compareTo(BigDecimal.ONE) < 0;
    }
}
