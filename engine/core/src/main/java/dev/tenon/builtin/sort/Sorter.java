package dev.tenon.builtin.sort;

import dev.tenon.component.Feed;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.key.Keys;
import dev.tenon.data.key.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of any number of rows. Add them all, then read the feed. When {@link #poll} gives null before the end,
 * the work is in forks: return {@link Step#AFTER_FORKS}.
 */
public final class Sorter implements Feed {
    private static final long SMALLEST_RUN = 1 << 12;
    private static final long LARGEST_RUN = 12 << 20;
    /** The bytes that each row adds for its key and the sort's arrays. */
    private static final int ROW_OVERHEAD = 16;

    private final OperatorContext context;
    private final SortKey keys;
    private final SortedRuns runs;
    private final long runBytes;
    private List<Batch> pending = new ArrayList<>();
    private long pendingBytes;
    private int inForks;

    public Sorter(OperatorContext context, SortKey keys) {
        this(context, keys, 1);
    }

    /** A sorter whose merge takes only one of {@code parts} parts of the usual memory, since others run beside it. */
    public Sorter(OperatorContext context, SortKey keys, int parts) {
        this.context = context;
        this.keys = keys;
        this.runs = new SortedRuns(context, keys, context.memoryBudget() / parts);
        this.runBytes =
                Math.max(SMALLEST_RUN, Math.min(LARGEST_RUN, context.memoryBudget() / (12L * context.parallelism())));
    }

    /** Sorts by the last field, which holds record numbers. */
    public static Sorter byLastField(OperatorContext context) {
        return new Sorter(context, batch -> Keys.of(batch.column(batch.width() - 1)));
    }

    public void add(Batch batch) {
        if (batch.size() > 0) {
            pending.add(batch);
            pendingBytes += batch.bytesHeld() + (long) ROW_OVERHEAD * batch.size();
        }
        if (pendingBytes >= runBytes) {
            sortPending();
        }
    }

    public long bytesSpilled() {
        return runs.bytesSpilled();
    }

    /** Deletes its temporary file now, and not only when the operator ends. */
    public void close() {
        runs.close();
    }

    @Override
    public @Nullable Batch poll() {
        sortPending();
        return inForks > 0 ? null : runs.poll();
    }

    @Override
    public boolean ended() {
        return runs.ended();
    }

    /** One step of sending the sorted rows on; {@link Step#DONE} after the last. */
    public Step drain(Consumer<Batch> receiver) {
        Batch batch = poll();
        if (batch == null) {
            return ended() ? Step.DONE : Step.AFTER_FORKS;
        }
        receiver.accept(batch);
        return Step.AGAIN;
    }

    private void sortPending() {
        if (pending.isEmpty()) {
            return;
        }
        List<Batch> batches = pending;
        pending = new ArrayList<>();
        pendingBytes = 0;
        inForks++;
        context.fork(
                () -> {
                    Batch all = Batch.concat(batches);
                    batches.clear();
                    return runs.keep(all, keys.order(all));
                },
                run -> {
                    inForks--;
                    runs.add(run);
                });
    }
}
