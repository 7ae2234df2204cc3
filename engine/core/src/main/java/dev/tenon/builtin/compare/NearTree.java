package dev.tenon.builtin.compare;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds near rows without trying them all: a k-d tree, in which each node knows the first free row below it.
 *
 * <p>The tree lies in arrays. The root of a range of nodes is its middle, and the two halves are its subtrees. Each number
 * is replaced by its rank among the distinct values of its field, so that a search compares only ints.
 */
final class NearTree implements NearRows {
    private static final int NONE = Integer.MAX_VALUE;

    private final BigDecimal tolerance;

    /** For each field, its distinct values in order. */
    private final Amount[][] values;

    /** For each field, the rank of each row's value. */
    private final int[][] ranks;

    private final int[] rowAt;
    private final int[] nodeOf;
    private final boolean[] taken;

    /** For each node, the field in which no row of its first half is greater than its own, and none of its second less. */
    private final int[] splitField;

    private final int[] firstFree;

    /** The ranks that the current search accepts in each field, with both ends included. */
    private final int[] least;

    private final int[] most;

    NearTree(Amount[][] rows, BigDecimal tolerance) {
        int fields = rows[0].length;
        this.tolerance = tolerance;
        this.values = new Amount[fields][];
        this.ranks = new int[fields][rows.length];
        this.rowAt = IntStream.range(0, rows.length).toArray();
        this.nodeOf = new int[rows.length];
        this.taken = new boolean[rows.length];
        this.splitField = new int[rows.length];
        this.firstFree = new int[rows.length];
        this.least = new int[fields];
        this.most = new int[fields];
        for (int field = 0; field < fields; field++) {
            rank(rows, field);
        }
        build(0, rows.length, new long[rows.length]);
    }

    @Override
    public int takeFirstNear(Amount[] numbers) {
        for (int field = 0; field < numbers.length; field++) {
            int low = Arrays.binarySearch(values[field], numbers[field].plus(tolerance.negate()));
            int high = Arrays.binarySearch(values[field], numbers[field].plus(tolerance));
            least[field] = low < 0 ? -low - 1 : low;
            most[field] = high < 0 ? -high - 2 : high;
            if (least[field] > most[field]) {
                return -1;
            }
        }
        int row = search(0, rowAt.length, NONE);
        if (row == NONE) {
            return -1;
        }
        taken[row] = true;
        updateAbove(nodeOf[row], 0, rowAt.length);
        return row;
    }

    private void rank(Amount[][] rows, int field) {
        List<Amount> distinct = new ArrayList<>();
        IntStream.range(0, rows.length)
                .boxed()
                .sorted(Comparator.comparing(row -> rows[row][field]))
                .forEachOrdered(row -> {
                    if (distinct.isEmpty() || distinct.get(distinct.size() - 1).compareTo(rows[row][field]) < 0) {
                        distinct.add(rows[row][field]);
                    }
                    ranks[field][row] = distinct.size() - 1;
                });
        values[field] = distinct.toArray(Amount[]::new);
    }

    private void build(int from, int to, long[] scratch) {
        if (from == to) {
            return;
        }
        int field = widestField(from, to);
        for (int node = from; node < to; node++) {
            scratch[node] = (long) ranks[field][rowAt[node]] << 32 | rowAt[node];
        }
        Arrays.sort(scratch, from, to);
        for (int node = from; node < to; node++) {
            rowAt[node] = (int) scratch[node];
        }
        int root = (from + to) >>> 1;
        splitField[root] = field;
        nodeOf[rowAt[root]] = root;
        build(from, root, scratch);
        build(root + 1, to, scratch);
        update(from, to);
    }

    /** A split by a field in which these rows hardly differ would rule out nothing. */
    private int widestField(int from, int to) {
        int widest = 0;
        int widestSpan = 0;
        for (int field = 0; field < ranks.length; field++) {
            int low = NONE;
            int high = 0;
            for (int node = from; node < to; node++) {
                low = Math.min(low, ranks[field][rowAt[node]]);
                high = Math.max(high, ranks[field][rowAt[node]]);
            }
            if (high - low > widestSpan) {
                widest = field;
                widestSpan = high - low;
            }
        }
        return widest;
    }

    /** The first acceptable free row of this subtree if it comes before {@code known}, and else {@code known}. */
    private int search(int from, int to, int known) {
        if (firstFree(from, to) >= known) {
            return known;
        }
        if (accepts(firstFree(from, to))) {
            return firstFree(from, to);
        }
        int root = (from + to) >>> 1;
        int row = rowAt[root];
        int field = splitField[root];
        int best = row < known && !taken[row] && accepts(row) ? row : known;
        best = least[field] <= ranks[field][row] ? search(from, root, best) : best;
        return most[field] >= ranks[field][row] ? search(root + 1, to, best) : best;
    }

    private boolean accepts(int row) {
        for (int field = 0; field < ranks.length; field++) {
            if (ranks[field][row] < least[field] || ranks[field][row] > most[field]) {
                return false;
            }
        }
        return true;
    }

    private int firstFree(int from, int to) {
        return from == to ? NONE : firstFree[(from + to) >>> 1];
    }

    /** Updates the node, and then each one above it within this subtree. */
    private void updateAbove(int node, int from, int to) {
        int root = (from + to) >>> 1;
        if (node != root) {
            updateAbove(node, node < root ? from : root + 1, node < root ? root : to);
        }
        update(from, to);
    }

    private void update(int from, int to) {
        int root = (from + to) >>> 1;
        int own = taken[rowAt[root]] ? NONE : rowAt[root];
        firstFree[root] = Math.min(own, Math.min(firstFree(from, root), firstFree(root + 1, to)));
    }
}
