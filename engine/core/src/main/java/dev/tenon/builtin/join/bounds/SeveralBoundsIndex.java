package dev.tenon.builtin.join.bounds;

import java.util.BitSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The index for several comparisons, as in a range join. The first one narrows the search to the first few slots. For the
 * others there is a tree, in which each node knows the row below it that passes most easily. If even that one fails, the
 * search skips them all. With a start and an end, that is an interval tree.
 *
 * <p>The tree lies in arrays. The root of a range of slots is its middle, and the two halves are its subtrees.
 */
final class SeveralBoundsIndex extends GroupIndex {
    private static final int NONE = Integer.MAX_VALUE;

    private final SortedGroup group;

    /** A row's <em>rank</em> is its place times this, so that the least rank is always the best. */
    private final int sign;

    private final Tree whole;

    /** These two serve only {@link #best}, and are made at its first call. */
    private @Nullable Tree unmet;

    private int[] leastRank = {};

    /** One master's search, in which only the slots before {@code end} pass the first comparison. */
    private record Search(BoundValues.Limits limits, int master, int end) {}

    SeveralBoundsIndex(SortedGroup group, boolean lastIsBest) {
        this.group = group;
        this.sign = lastIsBest ? -1 : 1;
        this.whole = new Tree();
    }

    @Override
    public void all(BoundValues.Limits limits, int master, IntConsumer places) {
        whole.visit(0, group.size(), new Search(limits, master, group.passingFirst(limits, master)), places, false);
    }

    @Override
    public int best(BoundValues.Limits limits, int master, IntConsumer newlyMet) {
        if (unmet == null) {
            unmet = new Tree();
            leastRank = new int[group.size()];
            rank(0, group.size());
        }
        Search search = new Search(limits, master, group.passingFirst(limits, master));
        unmet.visit(0, group.size(), search, place -> newlyMet.accept(group.rowAt(place)), true);
        int rank = bestRank(0, group.size(), search, NONE);
        return rank == NONE ? -1 : group.rowAt(sign * rank);
    }

    private int rank(int from, int to) {
        if (from < to) {
            int root = (from + to) >>> 1;
            leastRank[root] = Math.min(sign * group.place(root), Math.min(rank(from, root), rank(root + 1, to)));
        }
        return leastRank(from, to);
    }

    private int leastRank(int from, int to) {
        return from == to ? NONE : leastRank[(from + to) >>> 1];
    }

    /** The least rank of this subtree's passing rows if it is less than {@code known}, and else {@code known}. */
    private int bestRank(int from, int to, Search search, int known) {
        if (leastRank(from, to) >= known || !whole.mayPass(from, to, search)) {
            return known;
        }
        int root = (from + to) >>> 1;
        int best = passes(root, search) ? Math.min(known, sign * group.place(root)) : known;
        // The more promising half goes first, since what it finds mostly rules out the other.
        return leastRank(from, root) < leastRank(root + 1, to)
                ? bestRank(root + 1, to, search, bestRank(from, root, search, best))
                : bestRank(from, root, search, bestRank(root + 1, to, search, best));
    }

    private boolean passes(int slot, Search search) {
        boolean passes = slot < search.end;
        for (int comparison = 1; passes && comparison < group.comparisons(); comparison++) {
            passes = group.passes(comparison, slot, search.limits, search.master);
        }
        return passes;
    }

    /** The tree over the rows that have not been removed from it. */
    private final class Tree {
        /** For each comparison after the first, and each node: the easiest slot of its subtree, or -1 if none is left. */
        private final int[][] easiest = new int[group.comparisons() - 1][group.size()];

        private final BitSet removed = new BitSet();

        Tree() {
            build(0, group.size());
        }

        boolean mayPass(int from, int to, Search search) {
            boolean may = from < Math.min(to, search.end);
            for (int comparison = 1; may && comparison < group.comparisons(); comparison++) {
                int slot = easiest(comparison, from, to);
                may = slot >= 0 && group.passes(comparison, slot, search.limits, search.master);
            }
            return may;
        }

        /** Gives the place of each passing row of this subtree. */
        void visit(int from, int to, Search search, IntConsumer places, boolean removes) {
            if (!mayPass(from, to, search)) {
                return;
            }
            int root = (from + to) >>> 1;
            visit(from, root, search, places, removes);
            if (!removed.get(root) && passes(root, search)) {
                places.accept(group.place(root));
                if (removes) {
                    removed.set(root);
                }
            }
            visit(root + 1, to, search, places, removes);
            if (removes) {
                update(from, to);
            }
        }

        private void build(int from, int to) {
            if (from < to) {
                build(from, (from + to) >>> 1);
                build(((from + to) >>> 1) + 1, to);
                update(from, to);
            }
        }

        private void update(int from, int to) {
            int root = (from + to) >>> 1;
            for (int comparison = 1; comparison < group.comparisons(); comparison++) {
                int below =
                        group.easier(comparison, easiest(comparison, from, root), easiest(comparison, root + 1, to));
                easiest[comparison - 1][root] = group.easier(comparison, below, removed.get(root) ? -1 : root);
            }
        }

        private int easiest(int comparison, int from, int to) {
            return from == to ? -1 : easiest[comparison - 1][(from + to) >>> 1];
        }
    }
}
