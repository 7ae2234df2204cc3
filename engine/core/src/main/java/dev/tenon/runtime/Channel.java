package dev.tenon.runtime;

import dev.tenon.component.Feed;
import dev.tenon.data.Batch;
import dev.tenon.data.spill.Spool;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The queue of batches between two tasks. {@link #offer} never blocks or refuses: it is the scheduler that gives the
 * producer no turn while the queue is full. If that would deadlock, {@link WaitCycles} raises the capacity. Batches
 * beyond the first few go to a spool, so a long queue spills to disk.
 */
final class Channel implements Feed {
    private static final int USUAL_CAPACITY = 4;

    private final Queue<Supplier<Batch>> queue = new ConcurrentLinkedQueue<>();
    private final AtomicInteger queued = new AtomicInteger();
    private final List<Batch> sampled = new ArrayList<>();
    private final Spool spool;
    private final int sampleRows;
    private long furtherBytes;
    private boolean queues = true;
    private long rowLimit = Long.MAX_VALUE;
    private volatile long capacity = USUAL_CAPACITY;
    private volatile long rows;
    private volatile boolean closed;
    private volatile boolean abandoned;
    private volatile boolean cut;

    Channel(Spool spool, int sampleRows) {
        this.spool = spool;
        this.sampleRows = sampleRows;
    }

    /** Lets the producer finish before the consumer starts. */
    void liftCapacity() {
        capacity = Long.MAX_VALUE;
    }

    /** Samples and counts rows without keeping them for a consumer. */
    void dropRows() {
        queues = false;
    }

    /** Samples more than the first rows, as long as whole batches fit in this much memory. */
    void sampleFurther(long bytes) {
        furtherBytes = bytes;
    }

    void grow() {
        capacity *= 2;
    }

    /** Ends the channel early if more than this many rows are offered. */
    void limit(long most) {
        rowLimit = Math.min(rowLimit, most);
    }

    void offer(Batch offered) {
        if (cut) {
            return;
        }
        boolean over = offered.size() > rowLimit - rows;
        Batch batch = over ? offered.slice(0, (int) (rowLimit - rows)) : offered;
        long before = rows;
        furtherBytes -= furtherBytes > 0 ? batch.bytesHeld() : 0;
        if (before < sampleRows || furtherBytes > 0) {
            synchronized (sampled) {
                sampled.add(
                        furtherBytes > 0 ? batch : batch.slice(0, (int) Math.min(batch.size(), sampleRows - before)));
            }
        }
        rows = before + batch.size();
        if (queues && !abandoned && batch.size() > 0) {
            queue.add(queued.get() < 2 * USUAL_CAPACITY ? () -> batch : spool.keep(batch)::take);
            queued.incrementAndGet();
        }
        if (over) {
            cut = true;
            closed = true;
        }
    }

    void close() {
        closed = true;
    }

    /** The consumer wants no more. Later rows are still counted. */
    void abandon() {
        abandoned = true;
        queue.clear();
    }

    void release() {
        abandon();
        spool.close();
    }

    @Override
    public @Nullable Batch poll() {
        if (queued.get() == 0) {
            return null;
        }
        Supplier<Batch> next = queue.poll();
        queued.decrementAndGet();
        return next == null ? null : next.get();
    }

    @Override
    public boolean ended() {
        return closed && queued.get() == 0;
    }

    int queued() {
        return queued.get();
    }

    boolean hasBatch() {
        return queued.get() > 0;
    }

    boolean isFull() {
        return !isUnwanted() && queued.get() >= capacity;
    }

    boolean isUnwanted() {
        return abandoned || cut;
    }

    boolean isCut() {
        return cut;
    }

    long rows() {
        return rows;
    }

    List<Batch> sampled() {
        synchronized (sampled) {
            return List.copyOf(sampled);
        }
    }
}
