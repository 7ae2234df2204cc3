package dev.tenon.cli;

import dev.tenon.runtime.Run;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Turns Ctrl+C and a termination signal into an orderly end: the run cleans up, and the report is written. */
final class Interrupts {
    private static final int STOP_SECONDS = 10;
    private static final int CANCEL_SECONDS = 5;

    private Interrupts() {}

    /**
     * Calls {@code body}, which waits for the run and returns the exit status.
     *
     * @param endless whether a signal should first ask the run to stop and keep what it wrote
     */
    static int guard(Run run, boolean endless, IntSupplier body) {
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Thread hook = new Thread(() -> {
            if (endless) {
                run.stop();
                status.copy()
                        .completeOnTimeout(Exit.FAILED, STOP_SECONDS, TimeUnit.SECONDS)
                        .join();
            }
            run.cancel();
            Runtime.getRuntime()
                    .halt(status.completeOnTimeout(Exit.FAILED, CANCEL_SECONDS, TimeUnit.SECONDS)
                            .join());
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            status.complete(body.getAsInt());
        } finally {
            status.complete(Exit.FAILED);
            remove(hook);
        }
        return status.join();
    }

    private static void remove(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException signalled) {
            // The hook is running, and ends the process with the status.
        }
    }
}
