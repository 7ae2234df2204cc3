package dev.tenon.data;

import org.jspecify.annotations.Nullable;

/**
 * The values of one field in one batch. A column never changes, so threads and batches share it freely. Its arrays
 * may be longer than its size, and are exposed for tight loops that must not write to them.
 */
public abstract sealed class Column permits LongColumn, BytesColumn, ShortDecimals {
    final int size;
    final boolean @Nullable [] nulls;

    Column(int size, boolean @Nullable [] nulls) {
        this.size = size;
        this.nulls = nulls;
    }

    /** A column of nulls that takes no memory of its own. It also stands in for a field that nobody reads. */
    public static Column ofNulls(Field field, int size) {
        return field.storedAsLong() ? NullColumns.longs(size) : NullColumns.bytes(size);
    }

    public final int size() {
        return size;
    }

    public final boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    /** The null mask, or null if no value is null. */
    public final boolean @Nullable [] nulls() {
        return nulls;
    }

    /** Whether this column came from {@link #ofNulls}. */
    public final boolean isBlank() {
        return NullColumns.isSharedMask(nulls);
    }

    /** The values at the first {@code count} of these rows; a row of -1 gives null. */
    public abstract Column gather(int[] rows, int count);

    /** The values from row {@code from} up to, not including, {@code to}. */
    public abstract Column slice(int from, int to);

    /** The heap that this column holds. */
    public abstract long bytesHeld();

    final boolean @Nullable [] gatherNulls(int[] rows, int count) {
        boolean[] mask = nulls;
        if (mask == null) {
            // The OR of all row numbers is negative exactly if one of them is -1.
            int signs = 0;
            for (int i = 0; i < count; i++) {
                signs |= rows[i];
            }
            if (signs >= 0) {
                return null;
            }
        }
        boolean[] gathered = new boolean[count];
        for (int i = 0; i < count; i++) {
            gathered[i] = rows[i] < 0 || (mask != null && mask[rows[i]]);
        }
        return gathered;
    }
}
