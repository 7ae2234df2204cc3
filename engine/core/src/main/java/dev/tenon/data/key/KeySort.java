package dev.tenon.data.key;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * A stable radix sort of row numbers by key. Byte keys are sorted by their first seven bytes as one long; each range of
 * rows that tie is then sorted by the next seven, and so on.
 */
final class KeySort {
    private static final int SMALL = 32;
    private static final int MOST_DIGIT_BITS = 11;

    private final int[] rows;
    private final long[] values;
    private final int[] spareRows;
    private final long[] spareValues;
    private final int[] counts = new int[(1 << MOST_DIGIT_BITS) + 1];

    private KeySort(int size) {
        rows = new int[size];
        values = new long[size];
        spareRows = new int[size];
        spareValues = new long[size];
    }

    /** The rows in key order; equal keys keep theirs. */
    static int[] order(Keys keys) {
        KeySort sort = new KeySort(keys.size);
        int nulls = 0;
        for (int row = 0; keys.nulls != null && row < keys.size; row++) {
            nulls += keys.isBareNull(row) ? 1 : 0;
        }
        int from = keys.nullOrder < 0 ? nulls : 0;
        int to = from + keys.size - nulls;
        for (int row = 0, nextNull = keys.nullOrder < 0 ? 0 : to, next = from; row < keys.size; row++) {
            sort.rows[keys.isBareNull(row) ? nextNull++ : next++] = row;
        }
        if (keys instanceof BytesKeys text) {
            sort.byBytes(text, from, to);
        } else {
            long[] numbers = ((LongKeys) keys).values;
            for (int i = from; i < to; i++) {
                sort.values[i] = numbers[sort.rows[i]];
            }
            sort.byValues(from, to);
        }
        return sort.rows;
    }

    /** As {@link #order(Keys)}, by each field in turn where those before it tie. */
    static int[] order(long[][] fields, boolean[] descending, int size) {
        KeySort sort = new KeySort(size);
        for (int row = 0; row < size; row++) {
            sort.rows[row] = row;
        }
        if (fields.length > 0) {
            sort.byField(fields, descending, 0, 0, size);
        }
        return sort.rows;
    }

    private void byField(long[][] fields, boolean[] descending, int field, int start, int end) {
        long[] numbers = fields[field];
        long flip = descending[field] ? -1 : 0;
        for (int i = start; i < end; i++) {
            values[i] = numbers[rows[i]] ^ flip;
        }
        byValues(start, end);
        for (int from = start, next; field + 1 < fields.length && from < end; from = next) {
            next = from + 1;
            while (next < end && values[next] == values[from]) {
                next++;
            }
            if (next - from > 1) {
                byField(fields, descending, field + 1, from, next);
            }
        }
    }

    private void byBytes(BytesKeys keys, int start, int end) {
        Deque<int[]> ranges = new ArrayDeque<>();
        ranges.push(new int[] {start, end, 0});
        for (int[] range = ranges.poll(); range != null; range = ranges.poll()) {
            int to = range[1];
            for (int i = range[0]; i < to; i++) {
                values[i] = keys.prefix(rows[i], range[2]);
            }
            byValues(range[0], to);
            for (int from = range[0], next; from < to; from = next) {
                next = from + 1;
                while (next < to && values[next] == values[from]) {
                    next++;
                }
                if (next - from > 1 && BytesKeys.goesOn(values[from])) {
                    ranges.push(new int[] {from, next, range[2] + 7});
                }
            }
        }
    }

    /**
     * Sorts a range by {@link #values}. It distributes the rows by the highest bits in which the values differ, and
     * recurses into each bucket. After one or two such passes the buckets are small enough to stay in the cache.
     */
    private void byValues(int from, int to) {
        if (to - from <= SMALL) {
            insertionSort(from, to);
            return;
        }
        long least = values[from];
        long most = least;
        boolean sorted = true;
        for (int i = from + 1; i < to; i++) {
            sorted &= values[i] >= most;
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        if (sorted) {
            return;
        }
        int digitBits = Math.min(MOST_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(most - least) - digitBits);
        distribute(from, to, least, shift, (int) ((most - least) >>> shift) + 1);
        for (int start = from, next; shift > 0 && start < to; start = next) {
            long digit = (values[start] - least) >>> shift;
            next = start + 1;
            while (next < to && (values[next] - least) >>> shift == digit) {
                next++;
            }
            byValues(start, next);
        }
    }

    private void distribute(int from, int to, long least, int shift, int digits) {
        Arrays.fill(counts, 0, digits + 1, 0);
        counts[0] = from;
        for (int i = from; i < to; i++) {
            counts[(int) ((values[i] - least) >>> shift) + 1]++;
        }
        for (int digit = 1; digit < digits; digit++) {
            counts[digit] += counts[digit - 1];
        }
        for (int i = from; i < to; i++) {
            int at = counts[(int) ((values[i] - least) >>> shift)]++;
            spareValues[at] = values[i];
            spareRows[at] = rows[i];
        }
        System.arraycopy(spareValues, from, values, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long value = values[i];
            int row = rows[i];
            int at = i;
            for (; at > from && values[at - 1] > value; at--) {
                values[at] = values[at - 1];
                rows[at] = rows[at - 1];
            }
            values[at] = value;
            rows[at] = row;
        }
    }
}
