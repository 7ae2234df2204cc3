package dev.tenon.components.group;

import dev.tenon.data.Field;
import org.jspecify.annotations.Nullable;

/**
 * One output field of an aggregation: a function of an input field, or else a constant.
 *
 * @param marker a field whose null keeps a row out of this measure; -1 to take every row
 */
record Measure(
        Field output,
        @Nullable AggregateFunction function,
        int field,
        int marker,
        @Nullable Object constant) {}
