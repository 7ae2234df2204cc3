package dev.tenon.component;

import dev.tenon.data.Batch;
import dev.tenon.data.spill.Spool;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sequence of batches that is read without blocking. No batch is empty. */
public interface Feed {
    /** The next batch, or null if none is ready. */
    @Nullable
    Batch poll();

    /** Whether every batch has been taken and no more will come. */
    boolean ended();

    /** A feed that takes batches out of their spool as it goes. */
    static Feed taking(List<Spool.Kept> kept) {
        return of(kept.stream().map(Spool.Kept::take).iterator());
    }

    /** A feed of batches that are all at hand. */
    static Feed of(Iterator<Batch> batches) {
        return new Feed() {
            @Override
            public @Nullable Batch poll() {
                return batches.hasNext() ? batches.next() : null;
            }

            @Override
            public boolean ended() {
                return !batches.hasNext();
            }
        };
    }
}
