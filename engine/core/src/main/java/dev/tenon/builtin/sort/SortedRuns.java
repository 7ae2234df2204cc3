package dev.tenon.builtin.sort;

import dev.tenon.component.Feed;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.key.SortKey;
import dev.tenon.data.spill.Spool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Sorted runs in a spool, read back as one sorted feed. Of equal keys, those of an earlier run come first. When
 * {@link #poll} gives null before the end, the work is in forks: return {@link Step#AFTER_FORKS}.
 */
public final class SortedRuns implements Feed {
    private static final int SMALLEST_PIECE = 1 << 12;
    private static final int LARGEST_PIECE = 1 << 18;
    private static final int MOST_RUNS = 256;

    private final OperatorContext context;
    private final SortKey keys;
    private final Spool spool;
    private final long budget;
    private final long pieceBytes;
    private final long widePieceBytes;
    private final int fanIn;
    private final Queue<Batch> ready = new ArrayDeque<>();
    private Deque<List<Spool.Kept>> runs = new ArrayDeque<>();
    private Deque<List<Spool.Kept>> nextPass = new ArrayDeque<>();
    private @Nullable KeyMerger merger;
    private boolean lastPass;
    private boolean allCut;
    private int inForks;

    public SortedRuns(OperatorContext context, SortKey keys) {
        this(context, keys, context.memoryBudget());
    }

    /** @param budget the part of the run's memory by which the merge is sized */
    SortedRuns(OperatorContext context, SortKey keys, long budget) {
        this.context = context;
        this.budget = budget;
        this.keys = keys;
        this.spool = context.newSpool();
        // A merge holds one piece of each run in memory. Together they should take a quarter of the budget.
        this.pieceBytes = Math.max(SMALLEST_PIECE, Math.min(LARGEST_PIECE, budget / (4 * MOST_RUNS)));
        this.widePieceBytes = 2 * pieceBytes;
        this.fanIn = (int) Math.max(4, Math.min(MOST_RUNS, budget / (4 * pieceBytes)));
    }

    /** Stores these rows in this order, in pieces of a size that suits a merge. Any thread. */
    public List<Spool.Kept> keep(Batch batch, int @Nullable [] order) {
        int count = order == null ? batch.size() : order.length;
        long rowBytes = Math.max(1, batch.bytesHeld() / Math.max(1, batch.size()));
        int pieceRows = (int) Math.max(1, Math.min(context.batchRows(), pieceBytes / rowBytes));
        List<Spool.Kept> pieces = new ArrayList<>();
        for (int from = 0; from < count; from += pieceRows) {
            context.checkCancelled();
            int to = Math.min(count, from + pieceRows);
            keepInPieces(
                    order == null
                            ? batch.slice(from, to)
                            : batch.gather(Arrays.copyOfRange(order, from, to), to - from),
                    pieces);
        }
        return pieces;
    }

    /** Adds a run after the others. The list may grow until the first {@link #poll}. */
    public void add(List<Spool.Kept> run) {
        runs.add(run);
    }

    public long bytesSpilled() {
        return spool.bytesSpilled();
    }

    void close() {
        spool.close();
    }

    @Override
    public @Nullable Batch poll() {
        while (ready.isEmpty() && !allCut && inForks < 2 * context.parallelism() && advance()) {
            // Each round forks one more slice.
        }
        return ready.poll();
    }

    @Override
    public boolean ended() {
        return allCut && inForks == 0 && ready.isEmpty();
    }

    /**
     * Stores the rows as one piece, or halves them until they fit. Pieces are sized for rows of average width, but
     * sorting can bring many wide rows together.
     */
    private void keepInPieces(Batch rows, List<Spool.Kept> pieces) {
        if (rows.size() > 1 && rows.bytesHeld() > widePieceBytes) {
            keepInPieces(rows.slice(0, rows.size() / 2), pieces);
            keepInPieces(rows.slice(rows.size() / 2, rows.size()), pieces);
        } else {
            pieces.add(spool.keep(rows));
        }
    }

    private boolean advance() {
        if (merger == null) {
            if (inForks > 0) {
                return false;
            }
            merger = nextMerger();
        }
        KeyMerger.Slices slices = merger.next();
        if (slices == null) {
            merger = null;
            allCut = lastPass;
            return !lastPass;
        }
        inForks++;
        if (lastPass) {
            context.fork(slices::merged, batch -> {
                inForks--;
                ready.add(batch);
            });
        } else {
            List<Spool.Kept> run = nextPass.getLast();
            context.fork(() -> keep(slices.merged(), null), pieces -> {
                inForks--;
                run.addAll(pieces);
            });
        }
        return true;
    }

    private KeyMerger nextMerger() {
        if (runs.isEmpty()) {
            runs = nextPass;
            nextPass = new ArrayDeque<>();
        }
        List<Feed> feeds = new ArrayList<>();
        // A row wider than a piece is held whole, with its key, so fewer such runs are merged at once.
        long room = budget / 8;
        while (!runs.isEmpty() && feeds.size() < fanIn) {
            long widest =
                    runs.element().stream().mapToLong(Spool.Kept::bytes).max().orElse(0);
            room -= Math.max(0, widest - widePieceBytes);
            if (room < 0 && feeds.size() >= 2) {
                break;
            }
            feeds.add(Feed.taking(runs.remove()));
        }
        lastPass = nextPass.isEmpty() && runs.isEmpty();
        nextPass.add(new ArrayList<>());
        return new KeyMerger(feeds, keys);
    }
}
