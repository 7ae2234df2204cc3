package dev.tenon.data.key;

import org.jspecify.annotations.Nullable;

/**
 * Keys that fit one long each, ordered as signed numbers. A null is stored as the least long, or as the greatest in a
 * descending key.
 */
final class LongKeys extends Keys {
    final long[] values;

    LongKeys(int size, long[] values, boolean @Nullable [] nulls, int nullOrder) {
        super(size, nulls, nullOrder);
        this.values = values;
    }

    @Override
    public int compare(int row, Keys other, int otherRow) {
        long value = values[row];
        long otherValue = ((LongKeys) other).values[otherRow];
        return value != otherValue ? (value < otherValue ? -1 : 1) : compareNulls(row, other, otherRow);
    }

    @Override
    public long hash(int row) {
        return mix(values[row]);
    }
}
