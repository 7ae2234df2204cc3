package dev.tenon.data.key;

/**
 * Sorted keys without nulls, for many searches in no particular order. Bisection waits for memory at nearly every step, so
 * keys that are longs also get a directory: their range is cut into equal buckets, and only one bucket is bisected.
 */
public final class SortedKeys {
    private static final int KEYS_PER_BUCKET = 4;

    private final Keys keys;
    private final int from;

    /** Where each bucket's keys start, and then where all end. Empty if there is no directory. */
    private final int[] starts;

    private final long least;
    private final long most;
    private final int shift;

    /** The keys from row {@code from} on, which must be sorted. */
    public SortedKeys(Keys keys, int from) {
        this.keys = keys;
        this.from = from;
        long[] values = keys instanceof LongKeys longs && from < keys.size ? longs.values : null;
        this.least = values == null ? 0 : values[from];
        this.most = values == null ? 0 : values[keys.size - 1];
        // The span can exceed the greatest long, so it counts as unsigned. At least two buckets keep the shift below
        // 64.
        int bucketBits = Integer.SIZE - Integer.numberOfLeadingZeros((keys.size - from) / KEYS_PER_BUCKET | 1);
        this.shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(most - least) - bucketBits);
        this.starts = new int[values == null ? 0 : bucket(most) + 2];
        for (int bucket = 0, row = from; values != null && bucket < starts.length; bucket++) {
            while (row < keys.size && bucket(values[row]) < bucket) {
                row++;
            }
            starts[bucket] = row;
        }
    }

    /** The first row whose key is greater than the other's, or with {@code orEqual} equal to it. That must not be null. */
    public int firstGreater(Keys other, int otherRow, boolean orEqual) {
        if (starts.length == 0) {
            return orEqual ? keys.firstNotBefore(from, other, otherRow) : keys.firstAfter(from, other, otherRow);
        }
        long wanted = ((LongKeys) other).values[otherRow];
        if (wanted < least || (orEqual && wanted == least)) {
            return from;
        }
        long passed = Math.min(most, orEqual ? wanted - 1 : wanted);
        long[] values = ((LongKeys) keys).values;
        int low = starts[bucket(passed)];
        int high = starts[bucket(passed) + 1];
        while (high - low > 2 * KEYS_PER_BUCKET) {
            int middle = (low + high) >>> 1;
            low = values[middle] <= passed ? middle + 1 : low;
            high = values[middle] <= passed ? high : middle;
        }
        // The last few are counted without a branch on their values, so that the next search need not wait for this
        // one.
        int first = low;
        for (int row = low; row < high; row++) {
            first += atMost(values[row], passed);
        }
        return first;
    }

    /** 1 if {@code a <= b} and else 0, for two values of one bucket, whose difference cannot overflow. */
    private static int atMost(long a, long b) {
        return (int) (~(b - a) >>> 63);
    }

    private int bucket(long value) {
        return (int) ((value - least) >>> shift);
    }
}
