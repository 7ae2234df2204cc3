package dev.tenon.builtin.db;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Watches one session's waits: it logs a long one, and ends one that passes its timeout. It looks ten times a second
 * rather than setting a timer for each wait, since a join waits many thousand times a second.
 */
final class Watchdog {
    private static final long LOOK_MILLIS = 100;
    private static final Duration FIRST_NOTE = Duration.ofSeconds(10);
    private static final ScheduledExecutorService CLOCK = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "tenon-database-watchdog");
        thread.setDaemon(true);
        return thread;
    });

    private final Runnable giveUp;
    private @Nullable ScheduledFuture<?> looking;
    private @Nullable Wait current;
    private long since;
    private Duration nextNote = FIRST_NOTE;
    private boolean expired;

    /** @param giveUp ends the session; it must not block */
    Watchdog(Runnable giveUp) {
        this.giveUp = giveUp;
    }

    synchronized void begin(Wait wait) {
        if (looking == null && !wait.statement().isEmpty()) {
            looking = CLOCK.scheduleWithFixedDelay(this::look, LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
        }
        current = wait.statement().isEmpty() ? null : wait;
        since = System.nanoTime();
        nextNote = FIRST_NOTE;
    }

    synchronized void end() {
        current = null;
    }

    /** Whether the present wait, or an earlier one, has passed its timeout. */
    synchronized boolean hasExpired() {
        expired |= current != null && !current.timeout().isZero() && waited().compareTo(current.timeout()) >= 0;
        return expired;
    }

    synchronized void close() {
        if (looking != null) {
            looking.cancel(false);
        }
    }

    private Duration waited() {
        return Duration.ofNanos(System.nanoTime() - since);
    }

    /** Each note comes after three times the wait of the one before. */
    private synchronized void look() {
        if (current != null && hasExpired()) {
            giveUp.run();
        } else if (current != null && waited().compareTo(nextNote) >= 0) {
            current.log()
                    .accept("has waited " + nextNote.toSeconds() + " s for the database to answer "
                            + current.statement());
            nextNote = nextNote.multipliedBy(3);
        }
    }
}
