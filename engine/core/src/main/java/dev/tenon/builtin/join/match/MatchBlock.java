package dev.tenon.builtin.join.match;

import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some masters with their matches, from which joined records are drawn a batch at a time. Each master gives every
 * combination of one match per lookup, in the order of nested loops with the last lookup innermost. A lookup without a
 * match takes part once, as a missing side.
 */
public final class MatchBlock {
    private static final long MOST_BYTES = 4 << 20;

    private final Batch master;
    private final int[] entries;
    private final int count;
    private final Matches[] matches;
    private final int[] cursor;
    private Batch @Nullable [] batches;
    private int limit;
    private long mostRowBytes;
    private boolean single;
    private int next;

    /**
     * @param entries indexes into the matches, in output order; an index beyond the master's rows stands for a record
     *     without a master
     */
    public MatchBlock(Batch master, int[] entries, int count, Matches[] matches) {
        this.master = master;
        this.entries = entries;
        this.count = count;
        this.matches = matches;
        this.cursor = new int[matches.length];
    }

    Batch master() {
        return master;
    }

    int[] entries() {
        return Arrays.copyOf(entries, count);
    }

    Matches[] matches() {
        return matches;
    }

    public boolean hasNext() {
        return next < count;
    }

    public Combinations next(int batchRows) {
        if (batches == null) {
            batches = load(batchRows);
        }
        int[][] rows = new int[matches.length + 1][single ? Math.min(limit, count - next) : limit];
        int first = next;
        int[] firstCursor = cursor.clone();
        int size = pick(rows, rows[0].length);
        // The row limit assumes rows of average width. If a few wide rows match many times the batch grows too large,
        // so it is picked again with fewer rows.
        int fitting = mostRowBytes * size > 2 * MOST_BYTES ? fitting(batches, rows, size) : size;
        if (fitting < size) {
            next = first;
            System.arraycopy(firstCursor, 0, cursor, 0, cursor.length);
            size = pick(rows, fitting);
        }
        // If every master appears once and in order, it needs no row numbers, and its columns are reused as they are.
        boolean wholeMaster = size == master.size();
        for (int i = 0; i < size; i++) {
            wholeMaster &= rows[0][i] == i;
            rows[0][i] = rows[0][i] < master.size() ? rows[0][i] : -1;
        }
        int[][] chosen = new int[rows.length][];
        System.arraycopy(rows, wholeMaster ? 1 : 0, chosen, wholeMaster ? 1 : 0, rows.length - (wholeMaster ? 1 : 0));
        return new Combinations(size, batches.clone(), chosen);
    }

    private Batch[] load(int batchRows) {
        Batch[] loaded = new Batch[matches.length + 1];
        long rowBytes = 1;
        for (int input = 0; input < loaded.length; input++) {
            loaded[input] = input == 0 ? master : matches[input - 1].rows().batch();
            rowBytes += loaded[input].bytesHeld() / Math.max(1, loaded[input].size());
            mostRowBytes += loaded[input].mostTextBytes();
        }
        limit = (int) Math.max(1, Math.min(2L * batchRows, MOST_BYTES / rowBytes));
        int most = 0;
        for (Matches lookup : matches) {
            for (int i = 0; i < count; i++) {
                most |= lookup.count(entries[i]);
            }
        }
        single = most <= 1;
        return loaded;
    }

    /** How many of these combinations to give at once; at least one. */
    private static int fitting(Batch[] inputs, int[][] rows, int size) {
        int fitting = 0;
        for (long bytes = 0; fitting < size && bytes < MOST_BYTES; fitting++) {
            for (int input = 0; input < inputs.length; input++) {
                int row = rows[input][fitting];
                bytes += row >= 0 && row < inputs[input].size() ? inputs[input].textBytes(row) : 0;
            }
        }
        return fitting;
    }

    private int pick(int[][] rows, int most) {
        return single ? pickSingles(rows, most) : expand(rows, most);
    }

    /** The fast way of {@link #expand}, for blocks in which no master has several matches in a lookup. */
    private int pickSingles(int[][] rows, int size) {
        System.arraycopy(entries, next, rows[0], 0, size);
        for (int k = 0; k < matches.length; k++) {
            Matches lookup = matches[k];
            int[] picked = rows[k + 1];
            for (int i = 0; i < size; i++) {
                int entry = entries[next + i];
                picked[i] = lookup.count(entry) == 0 ? -1 : lookup.row(lookup.from()[entry]);
            }
        }
        next += size;
        return size;
    }

    /**
     * Fills in the row numbers of the next combinations. {@link #cursor} is an odometer with one position per lookup,
     * and each round writes a whole run of the last lookup's matches.
     */
    private int expand(int[][] rows, int most) {
        int last = matches.length - 1;
        int size = 0;
        while (size < most && next < count) {
            int entry = entries[next];
            int run = Math.min(most - size, Math.max(1, matches[last].count(entry)) - cursor[last]);
            Arrays.fill(rows[0], size, size + run, entry);
            for (int k = 0; k <= last; k++) {
                Matches lookup = matches[k];
                int position = lookup.from()[entry] + cursor[k];
                if (k < last || lookup.count(entry) == 0) {
                    Arrays.fill(rows[k + 1], size, size + run, lookup.count(entry) == 0 ? -1 : lookup.row(position));
                } else {
                    for (int i = 0; i < run; i++) {
                        rows[k + 1][size + i] = lookup.row(position + i);
                    }
                }
            }
            size += run;
            cursor[last] += run;
            for (int k = last; k >= 0 && cursor[k] >= matches[k].count(entry); k--) {
                cursor[k] = 0;
                if (k > 0) {
                    cursor[k - 1]++;
                } else {
                    next++;
                }
            }
        }
        return size;
    }
}
