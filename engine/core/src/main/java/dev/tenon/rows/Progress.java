package dev.tenon.rows;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How far a search through rows has come, and the way to cancel it. Never interrupt its thread instead: that would
 * close the store's file. Thread-safe.
 */
public final class Progress {
    private final AtomicLong expected = new AtomicLong();
    private final AtomicLong done = new AtomicLong();
    private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();

    /** Makes the search end soon with a {@link CancellationException}. */
    public void cancel() {
        cancelled.complete(true);
    }

    /** From 0 to 1, of the work that is known so far. */
    public double fraction() {
        return Math.min(1, done.doubleValue() / Math.max(1, expected.get()));
    }

    void onCancel(Runnable action) {
        var unused = cancelled.thenRun(action);
    }

    void expect(long rows) {
        expected.addAndGet(rows);
    }

    void advance(long rows) {
        if (cancelled.isDone()) {
            throw new CancellationException();
        }
        done.addAndGet(rows);
    }
}
