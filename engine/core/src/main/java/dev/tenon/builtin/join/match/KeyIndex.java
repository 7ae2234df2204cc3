package dev.tenon.builtin.join.match;

import dev.tenon.data.key.KeyTable;
import dev.tenon.data.key.Keys;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of each key, in their order of arrival or in a given one. Once built, many threads may use it. */
public final class KeyIndex {
    private final KeyTable table;
    /** Where each key's rows start in {@link #order}; null if each key has one row, so that ids are positions. */
    private int @Nullable [] starts;

    private int @Nullable [] order;

    public KeyIndex(Keys keys, boolean nullsMatch) {
        this(keys, nullsMatch, null);
    }

    /** @param sorted gives all rows in the order that those of each key are to have; null for their order of arrival */
    public KeyIndex(Keys keys, boolean nullsMatch, @Nullable Supplier<int[]> sorted) {
        table = KeyTable.sizedFor(keys, nullsMatch);
        int[] ids = table.add(keys);
        if (table.size() < ids.length) {
            group(ids, sorted == null ? null : sorted.get());
        }
    }

    /** The first row that repeats an earlier one's key, or -1. */
    public int firstRepeat() {
        int first = Integer.MAX_VALUE;
        for (int id = 0; starts != null && order != null && id < table.size(); id++) {
            first = starts[id + 1] - starts[id] > 1 ? Math.min(first, order[starts[id] + 1]) : first;
        }
        return first == Integer.MAX_VALUE ? -1 : first;
    }

    /** Keeps only the first or the last row of each key, and passes each other row to {@code dropped}. */
    public void keepOne(boolean first, IntConsumer dropped) {
        int[] from = starts;
        int[] rows = order;
        if (from == null || rows == null) {
            return;
        }
        int[] kept = new int[table.size()];
        for (int id = 0; id < kept.length; id++) {
            kept[id] = rows[first ? from[id] : from[id + 1] - 1];
            for (int position = from[id]; position < from[id + 1]; position++) {
                if (rows[position] != kept[id]) {
                    dropped.accept(rows[position]);
                }
            }
        }
        starts = null;
        order = kept;
    }

    public Matches find(Keys keys, LookupRows rows) {
        int[] from = table.find(keys);
        int[] to = new int[from.length];
        int[] ranges = starts;
        for (int row = 0; row < from.length; row++) {
            int id = from[row];
            // A key that was not found has the id -1. That gives the empty range from 0 to 0 without a branch.
            int position = Math.max(id, 0);
            from[row] = ranges == null ? position : ranges[position];
            to[row] = ranges == null ? id + 1 : ranges[id + 1];
        }
        return new Matches(rows, from, to, order);
    }

    /** Sorts the rows by their key's id with a counting sort, which keeps the rows of one key in order. */
    private void group(int[] ids, int @Nullable [] sorted) {
        int[] from = new int[table.size() + 1];
        for (int id : ids) {
            from[id + 1] += id == KeyTable.NONE ? 0 : 1;
        }
        for (int id = 1; id < from.length; id++) {
            from[id] += from[id - 1];
        }
        int[] next = from.clone();
        int[] rows = new int[from[table.size()]];
        for (int i = 0; i < ids.length; i++) {
            int row = sorted == null ? i : sorted[i];
            if (ids[row] != KeyTable.NONE) {
                rows[next[ids[row]]++] = row;
            }
        }
        starts = rows.length == table.size() ? null : from;
        order = rows;
    }
}
