package dev.tenon.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Columns of nulls, all backed by the same arrays. */
final class NullColumns {
    private static final int SHARED_ROWS = 1 << 15;
    private static final boolean[] MASK = mask(SHARED_ROWS);
    private static final long[] VALUES = new long[SHARED_ROWS];
    private static final int[] OFFSETS = new int[SHARED_ROWS + 1];
    private static final byte[] NO_BYTES = {};

    private NullColumns() {}

    static LongColumn longs(int size) {
        return size <= SHARED_ROWS
                ? new LongColumn(size, VALUES, MASK)
                : new LongColumn(size, new long[size], mask(size));
    }

    static BytesColumn bytes(int size) {
        return size <= SHARED_ROWS
                ? new BytesColumn(size, NO_BYTES, OFFSETS, MASK)
                : new BytesColumn(size, NO_BYTES, new int[size + 1], mask(size));
    }

    static boolean isSharedMask(boolean @Nullable [] nulls) {
        return nulls == MASK;
    }

    private static boolean[] mask(int size) {
        boolean[] mask = new boolean[size];
        Arrays.fill(mask, true);
        return mask;
    }
}
