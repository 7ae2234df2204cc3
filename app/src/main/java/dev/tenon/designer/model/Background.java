package dev.tenon.designer.model;

import dev.tenon.data.Failures;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import javafx.application.Platform;

/** Does slow work off the UI thread and hands the outcome back to it. */
public final class Background {
    private static final ExecutorService POOL = Executors.newCachedThreadPool(Background::thread);
    private static final ExecutorService FILES = Executors.newSingleThreadExecutor(Background::thread);

    private Background() {}

    /** Cancelling the result interrupts the work, and neither receiver is called. */
    public static <T> Task run(Callable<T> work, Consumer<T> done, Consumer<String> failed) {
        return new Task(POOL, work, done, failed);
    }

    /** For the designer's own files: each piece of work starts when the one before it has ended. */
    public static <T> void inOrder(Callable<T> work, Consumer<T> done, Consumer<String> failed) {
        new Task(FILES, work, done, failed);
    }

    /** Runs the action on the UI thread once all work given to {@link #inOrder} so far has ended. */
    public static void afterWrites(Runnable action) {
        FILES.execute(() -> Platform.runLater(action));
    }

    /** Work that has been started. */
    public static final class Task {
        private final Future<?> future;
        private boolean cancelled;

        private <T> Task(ExecutorService executor, Callable<T> work, Consumer<T> done, Consumer<String> failed) {
            future = executor.submit(() -> {
                try {
                    T result = work.call();
                    deliver(() -> done.accept(result));
                } catch (Throwable e) {
                    deliver(() -> failed.accept(Failures.message(e)));
                }
            });
        }

        public void cancel() {
            cancelled = true;
            future.cancel(true);
        }

        private void deliver(Runnable outcome) {
            Platform.runLater(() -> {
                if (!cancelled) {
                    outcome.run();
                }
            });
        }
    }

    private static Thread thread(Runnable work) {
        Thread thread = new Thread(work, "tenon-designer");
        thread.setDaemon(true);
        return thread;
    }
}
