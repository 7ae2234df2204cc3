package dev.tenon.builtin.join.bounds;

import dev.tenon.data.key.Keys;
import dev.tenon.data.key.SortedKeys;

/**
 * The lookup rows of one key, each in a <em>slot</em>. A row's <em>place</em> is where it stands in the order of the matches. The slots are sorted so that those which pass the first comparison are
 * always the first few.
 */
final class SortedGroup {
    /** For each comparison, the key in each slot. A null is an open end. */
    private final Keys[] keys;

    /** For each comparison, what the result of comparing a row's key with the master's must be less than. */
    private final int[] below;

    private final int[] places;
    private final int[] rowsByPlace;
    private final int openEnds;
    private final SortedKeys firstKeys;

    SortedGroup(Bounds bounds, Keys[] keys, int[] places, int[] rowsByPlace) {
        this.keys = keys;
        this.below = bounds.comparisons().stream()
                .mapToInt(bound -> bound.orEqual() ? 1 : 0)
                .toArray();
        this.places = places;
        int open = 0;
        while (open < places.length && keys[0].hasNull(open)) {
            open++;
        }
        this.openEnds = open;
        this.firstKeys = new SortedKeys(keys[0], open);
        this.rowsByPlace = rowsByPlace;
    }

    int size() {
        return places.length;
    }

    int comparisons() {
        return keys.length;
    }

    int place(int slot) {
        return places[slot];
    }

    int rowAt(int place) {
        return rowsByPlace[place];
    }

    /** How many slots pass the first comparison for this master. */
    int passingFirst(BoundValues.Limits limits, int master) {
        Keys limit = limits.keys[0];
        if (limits.refused.get(master)) {
            return 0;
        }
        return limit.hasNull(master) ? openEnds : firstKeys.firstGreater(limit, master, below[0] == 0);
    }

    boolean passes(int comparison, int slot, BoundValues.Limits limits, int master) {
        Keys limit = limits.keys[comparison];
        return keys[comparison].hasNull(slot)
                || (!limit.hasNull(master) && keys[comparison].compare(slot, limit, master) < below[comparison]);
    }

    /** Of two slots, the one that passes this comparison whenever the other does. A slot of -1 stands for none. */
    int easier(int comparison, int one, int other) {
        if (one < 0 || other < 0) {
            return Math.max(one, other);
        }
        Keys own = keys[comparison];
        return own.hasNull(one) || (!own.hasNull(other) && own.compare(one, own, other) <= 0) ? one : other;
    }
}
