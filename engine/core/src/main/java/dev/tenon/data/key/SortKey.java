package dev.tenon.data.key;

import dev.tenon.data.Batch;

/** What batches are sorted by. Thread-safe. */
@FunctionalInterface
public interface SortKey {
    Keys encode(Batch batch);

    /** The rows in key order; equal keys keep theirs. */
    default int[] order(Batch batch) {
        return KeySort.order(encode(batch));
    }
}
