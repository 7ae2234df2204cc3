package dev.tenon.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects the values of one column, growing as needed. One thread uses it, and not after {@link #build}. */
public abstract sealed class ColumnBuilder permits LongColumnBuilder, BytesColumnBuilder {
    int size;
    private boolean @Nullable [] nulls;

    public static ColumnBuilder of(Field field, int expectedRows) {
        return field.storedAsLong()
                ? new LongColumnBuilder(expectedRows)
                : new BytesColumnBuilder(expectedRows, 8 * expectedRows);
    }

    public final int size() {
        return size;
    }

    public abstract void addNull();

    /** Adds one value of a column that is stored the same way; a row of -1 adds null. */
    public abstract void add(Column source, int row);

    /** Adds the rows from {@code from} up to {@code to} of a column that is stored the same way. */
    public abstract void addRange(Column source, int from, int to);

    public abstract long bytesHeld();

    public abstract Column build();

    final void markNull(int row, int capacity) {
        if (nulls == null) {
            nulls = new boolean[Math.max(capacity, row + 1)];
        } else if (row >= nulls.length) {
            nulls = Arrays.copyOf(nulls, Bytes.grown(nulls.length, row + 1L));
        }
        nulls[row] = true;
    }

    final void markNulls(Column source, int from, int to, int capacity) {
        boolean[] mask = source.nulls;
        for (int row = from; mask != null && row < to; row++) {
            if (mask[row]) {
                markNull(size + row - from, capacity);
            }
        }
    }

    final boolean @Nullable [] builtNulls() {
        return nulls == null || nulls.length >= size ? nulls : Arrays.copyOf(nulls, size);
    }
}
