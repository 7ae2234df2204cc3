package dev.tenon.builtin.join.hash;

import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.KeyIndex;
import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.builtin.join.match.Matches;
import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;

/** Lookup rows in memory with their index. If the join uses only one row per key, the index holds only that one. */
record IndexedLookup(LookupRows rows, KeyIndex index) {
    static IndexedLookup of(JoinSpec spec, int k, Batch batch) {
        LookupRows rows = LookupRows.of(batch);
        KeyEncoder order = spec.lookup(k).order();
        KeyIndex index = new KeyIndex(
                spec.lookup(k).key().encode(batch), spec.nullsMatch(), order == null ? null : () -> order.order(batch));
        int repeat = spec.dropsDuplicatesOnLoad(k) ? index.firstRepeat() : -1;
        if (repeat >= 0) {
            if (spec.expect() != JoinSpec.Expect.ANY) {
                throw spec.repeatedKey(k, batch, repeat);
            }
            index.keepOne(
                    spec.duplicates() == JoinSpec.Duplicates.FIRST, row -> rows.marks()[row] = LookupRows.DISCARDED);
        }
        return new IndexedLookup(rows, index);
    }

    Matches find(Keys keys) {
        return index.find(keys, rows);
    }
}
