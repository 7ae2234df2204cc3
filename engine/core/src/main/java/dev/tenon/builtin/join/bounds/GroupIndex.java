package dev.tenon.builtin.join.bounds;

import java.util.function.IntConsumer;

/** Finds which lookup rows of one key are within a master's {@link Bounds}. One thread uses it. */
public abstract sealed class GroupIndex permits OneBoundIndex, SeveralBoundsIndex {
    static GroupIndex of(SortedGroup group, boolean lastIsBest) {
        return group.comparisons() == 1
                ? new OneBoundIndex(group, lastIsBest)
                : new SeveralBoundsIndex(group, lastIsBest);
    }

    /** Gives, in no particular order, where each row within the bounds stands among the rows that were indexed. */
    public abstract void all(BoundValues.Limits limits, int master, IntConsumer places);

    /**
     * The best row within the bounds, or -1.
     *
     * @param newlyMet gets those of the rows within the bounds that no earlier call has given it
     */
    public abstract int best(BoundValues.Limits limits, int master, IntConsumer newlyMet);
}
