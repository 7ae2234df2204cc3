package dev.tenon.data.key;

import dev.tenon.data.Column;
import dev.tenon.data.LongColumn;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a batch's rows, in a form that compares and hashes without looking at types. Keys from encoders of one
 * {@link KeyCodec} can be compared with each other. Nulls are equal here; whether they match is the caller's rule.
 */
public abstract sealed class Keys permits LongKeys, BytesKeys {
    final int size;
    final boolean @Nullable [] nulls;
    /**
     * How a null compares to a real key with the same stored value, such as the empty text: -1 if it comes first and 1
     * if last. It is 0 if nulls are encoded in the stored value, so that no real key has the same.
     */
    final int nullOrder;

    Keys(int size, boolean @Nullable [] nulls, int nullOrder) {
        this.size = size;
        this.nulls = nulls;
        this.nullOrder = nullOrder;
    }

    /** Keys that are the values of a column of whole numbers without nulls. */
    public static Keys of(Column numbers) {
        return new LongKeys(numbers.size(), ((LongColumn) numbers).values(), null, -1);
    }

    public final int size() {
        return size;
    }

    public final boolean mayHaveNulls() {
        return nulls != null;
    }

    /** Whether any field of this row's key is null. */
    public final boolean hasNull(int row) {
        return nulls != null && nulls[row];
    }

    public abstract int compare(int row, Keys other, int otherRow);

    /** The same on every machine and in every run. */
    public abstract long hash(int row);

    /** One of up to 65,536 partitions, from bits of the hash that tables do not use. */
    public final int partition(int row, int count) {
        return (int) ((((hash(row) >>> 16) & 0xFFFF) * count) >>> 16);
    }

    /** The rows of each member of a cluster. The hash is mixed again, so a member's own partitions stay even. */
    public final int[][] rowsByMember(int members) {
        return rowsByPart(members, row -> (int) (((mix(hash(row)) >>> 32) * members) >>> 32));
    }

    /** The rows of each part, in order. */
    public final int[][] rowsByPart(int parts, IntUnaryOperator partOfRow) {
        int[] partOf = new int[size];
        int[] sizes = new int[parts];
        for (int row = 0; row < size; row++) {
            partOf[row] = partOfRow.applyAsInt(row);
            sizes[partOf[row]]++;
        }
        int[][] rows = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        for (int row = size - 1; row >= 0; row--) {
            rows[partOf[row]][--sizes[partOf[row]]] = row;
        }
        return rows;
    }

    /** The first row from {@code from} whose key is less than the one before it, or -1. */
    public final int firstDisorder(int from) {
        for (int row = Math.max(from, 1); row < size; row++) {
            if (compare(row - 1, this, row) > 0) {
                return row;
            }
        }
        return -1;
    }

    /** In sorted keys, the first row from {@code from} whose key is not less than the other's. */
    public final int firstNotBefore(int from, Keys other, int otherRow) {
        return search(from, other, otherRow, 0);
    }

    /** In sorted keys, the first row from {@code from} whose key is greater than the other's. */
    public final int firstAfter(int from, Keys other, int otherRow) {
        return search(from, other, otherRow, 1);
    }

    /**
     * Takes steps of doubling length and then bisects the last one. In a merge the wanted row is mostly near, and is
     * found in a few comparisons.
     */
    private int search(int from, Keys other, int otherRow, int least) {
        int low = from;
        int high = from;
        for (int stride = 1; high < size && compare(high, other, otherRow) < least; stride *= 2) {
            low = high + 1;
            high += stride;
        }
        high = Math.min(high, size);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(middle, other, otherRow) < least) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    final int compareNulls(int row, Keys other, int otherRow) {
        return nullOrder * Boolean.compare(hasNull(row), other.hasNull(otherRow));
    }

    /**
     * Whether this row's key is null although its stored value could also be that of a real key. See
     * {@link #nullOrder}.
     */
    final boolean isBareNull(int row) {
        return nullOrder != 0 && hasNull(row);
    }

    /** Scrambles the bits, so that keys which lie close together get unrelated hashes. */
    static long mix(long value) {
        long mixed = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
    }
}
