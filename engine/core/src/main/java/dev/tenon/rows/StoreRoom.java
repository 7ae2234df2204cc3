package dev.tenon.rows;

import dev.tenon.data.Failures;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides how much a store may keep. The run's own files matter more than the store, so it stops well before the disk
 * is full, and gives space back if the disk fills up all the same. Thread-safe.
 */
final class StoreRoom {
    /** The rows that pass between two looks at the disk take about this much memory. */
    private static final long BYTES_BETWEEN_LOOKS = 8 << 20;

    private final RowStore.Limits limits;
    private final StoreFile file;
    private long used;
    private long unlooked = BYTES_BETWEEN_LOOKS;
    private @Nullable String diskTrouble;

    StoreRoom(RowStore.Limits limits, StoreFile file) {
        this.limits = limits;
        this.file = file;
    }

    /** Call it for each batch of the run, kept or not. */
    synchronized void passed(long bytes) {
        unlooked += bytes;
        if (unlooked < Math.min(BYTES_BETWEEN_LOOKS, limits.spareBytes() / 4)) {
            return;
        }
        unlooked = 0;
        long lacking = limits.spareBytes() - limits.freeBytes().getAsLong();
        if (lacking > 0) {
            diskTrouble = "the disk of " + limits.folder() + " is nearly full";
            giveBack(lacking);
        }
    }

    /** After a write that failed, which may be for a quota that the free space does not show. */
    synchronized void failed(IOException e) {
        if (diskTrouble == null) {
            diskTrouble = "no more could be written to " + limits.folder() + ": " + Failures.reason(e);
            giveBack(Math.min(limits.spareBytes(), file.length() / 2));
        }
    }

    /**
     * Why an output may keep no more. The last quarter of the cap is shared out evenly, so that large outputs early in a
     * job leave room for the small results at its end.
     */
    synchronized Optional<String> refusal(long usedByOutput, int outputs) {
        long quarter = limits.capBytes() / 4;
        boolean capped = used >= 3 * quarter && usedByOutput >= quarter / outputs;
        return diskTrouble != null || !capped
                ? Optional.ofNullable(diskTrouble)
                : Optional.of("a run keeps at most " + (limits.capBytes() >> 20) + " MB of rows");
    }

    synchronized void use(long bytes) {
        used += bytes;
    }

    private void giveBack(long bytes) {
        try {
            file.cutTo(Math.max(0, file.length() - bytes));
        } catch (IOException stillCountedAsCut) {
            // The rows past the cut are not offered, whether or not the disk got them back.
        }
    }
}
