package dev.tenon.builtin.join.ask;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A pool of connections to one source. Calls start in order of arrival, each on whichever connection is free. After the
 * first failure, every unfinished and later call fails too.
 */
final class SourcePool {
    @FunctionalInterface
    interface Call {
        void on(KeySource source) throws Exception;
    }

    private record Waiting(Call call, CompletableFuture<Boolean> done) {}

    private final List<KeySource> sources;
    private final Executor threads;
    private final Deque<KeySource> free;
    private final Queue<Waiting> waiting = new ArrayDeque<>();
    private final Set<CompletableFuture<Boolean>> unfinished = Collections.newSetFromMap(new IdentityHashMap<>());
    private @Nullable Throwable failure;

    SourcePool(List<KeySource> sources, Executor threads) {
        this.sources = sources;
        this.threads = threads;
        this.free = new ArrayDeque<>(sources);
    }

    CompletableFuture<Boolean> call(Call call) {
        Waiting next = new Waiting(call, new CompletableFuture<>());
        synchronized (this) {
            if (failure != null) {
                return CompletableFuture.failedFuture(failure);
            }
            unfinished.add(next.done);
            waiting.add(next);
            KeySource source = free.poll();
            if (source != null) {
                threads.execute(() -> work(source));
            }
        }
        return next.done;
    }

    void close() {
        synchronized (this) {
            waiting.clear();
        }
        sources.forEach(KeySource::close);
    }

    private void work(KeySource source) {
        try {
            for (Waiting next = take(source, null); next != null; next = take(source, next)) {
                next.call.on(source);
                next.done.complete(true);
            }
        } catch (Throwable e) {
            fail(e).forEach(done -> done.completeExceptionally(e));
        }
    }

    @SuppressWarnings("CollectionUndefinedEquality") // The set goes by identity.
    private synchronized @Nullable Waiting take(KeySource source, @Nullable Waiting finished) {
        if (finished != null) {
            unfinished.remove(finished.done);
        }
        if (waiting.isEmpty()) {
            free.push(source);
        }
        return waiting.poll();
    }

    private synchronized List<CompletableFuture<Boolean>> fail(Throwable cause) {
        failure = cause;
        waiting.clear();
        return List.copyOf(unfinished);
    }
}
