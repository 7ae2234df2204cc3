package dev.tenon.builtin.join.hash;

import dev.tenon.component.OperatorContext;
import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import dev.tenon.data.spill.Spool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Spreads rows over partitions in a spool by the hash of their key, keeping their order within each. */
final class Partitions {
    private final KeyEncoder key;
    private final boolean nullsMatch;
    private final Spool spool;
    private final long bufferBytes;
    private final OperatorContext context;
    private final List<List<Spool.Kept>> parts = new ArrayList<>();
    private List<Batch> buffered = new ArrayList<>();
    private long bytes;

    Partitions(int count, KeyEncoder key, boolean nullsMatch, Spool spool, long bufferBytes, OperatorContext context) {
        this.key = key;
        this.nullsMatch = nullsMatch;
        this.spool = spool;
        this.bufferBytes = bufferBytes;
        this.context = context;
        for (int part = 0; part < count; part++) {
            parts.add(new ArrayList<>());
        }
    }

    /** Complete once {@link #flush} has been called and the forks are delivered. */
    List<Spool.Kept> part(int index) {
        return parts.get(index);
    }

    void add(Batch batch) {
        buffered.add(batch);
        bytes += batch.bytesHeld();
        if (bytes >= bufferBytes) {
            flush();
        }
    }

    void flush() {
        List<Batch> batches = buffered;
        buffered = new ArrayList<>();
        bytes = 0;
        if (!batches.isEmpty()) {
            context.fork(
                    () -> spread(batches),
                    pieces -> pieces.forEach((part, piece) -> parts.get(part).add(piece)));
        }
    }

    private Map<Integer, Spool.Kept> spread(List<Batch> batches) {
        Batch all = Batch.concat(batches);
        batches.clear();
        Keys keys = key.encode(all);
        int count = parts.size();
        // Rows with a null key cannot match. They go to an extra partition, which is not kept.
        int[][] rows = keys.rowsByPart(
                count + 1, row -> keys.hasNull(row) && !nullsMatch ? count : keys.partition(row, count));
        Map<Integer, Spool.Kept> pieces = new HashMap<>();
        for (int part = 0; part < count; part++) {
            if (rows[part].length > 0) {
                pieces.put(part, spool.keep(all.gather(rows[part], rows[part].length)));
            }
        }
        return pieces;
    }
}
