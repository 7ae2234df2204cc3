package dev.tenon.builtin.join.bounds;

import java.util.function.IntConsumer;

/** The index for a single comparison, as in an as-of join. The rows within the bound are then the first few slots. */
final class OneBoundIndex extends GroupIndex {
    private final SortedGroup group;

    /** For each number of slots, the best row among that many. */
    private final int[] bestAmong;

    private int met;

    OneBoundIndex(SortedGroup group, boolean lastIsBest) {
        this.group = group;
        this.bestAmong = new int[group.size() + 1];
        bestAmong[0] = -1;
        for (int slot = 0, best = 0; slot < group.size(); slot++) {
            int place = group.place(slot);
            best = slot == 0 || (place > best) == lastIsBest ? place : best;
            bestAmong[slot + 1] = group.rowAt(best);
        }
    }

    @Override
    public void all(BoundValues.Limits limits, int master, IntConsumer places) {
        int passing = group.passingFirst(limits, master);
        for (int slot = 0; slot < passing; slot++) {
            places.accept(group.place(slot));
        }
    }

    @Override
    public int best(BoundValues.Limits limits, int master, IntConsumer newlyMet) {
        int passing = group.passingFirst(limits, master);
        for (; met < passing; met++) {
            newlyMet.accept(group.rowAt(group.place(met)));
        }
        return bestAmong[passing];
    }
}
