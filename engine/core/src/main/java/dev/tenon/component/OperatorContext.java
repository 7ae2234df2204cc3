package dev.tenon.component;

import dev.tenon.data.Batch;
import dev.tenon.data.FileVersion;
import dev.tenon.data.StagedFile;
import dev.tenon.data.spill.Reservation;
import dev.tenon.data.spill.Spool;
import dev.tenon.language.CodeWatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An operator's view of the engine. Use it from steps and from the deliveries of forks; the methods marked "any
 * thread" may also be used inside forked and background work.
 */
public interface OperatorContext {
    /** Work that may fail on a file. */
    @FunctionalInterface
    interface Work<T> {
        T run() throws IOException;
    }

    /** Takes the result of a fork. */
    @FunctionalInterface
    interface Delivery<T> {
        void accept(T result) throws IOException;
    }

    /** The batches that arrive on a connected input. Every call for a port gives the same feed. */
    Feed input(int port);

    /** Sends rows on. An empty batch, or one for a port that is not connected, is dropped. */
    void emit(int port, Batch batch);

    boolean isConnected(int output);

    /**
     * Whether rows for this output are worth making: it is connected, or someone is watching the run. It must not change
     * what the other outputs get.
     */
    default boolean takesRows(int output) {
        return isConnected(output);
    }

    /** The code whose lines someone is following, if any. Any thread. */
    default @Nullable CodeWatch codeWatch() {
        return null;
    }

    /** Whether anything downstream reads this field. If not, {@code Column.ofNulls} may stand in for it. */
    boolean isWanted(int output, int field);

    /**
     * Runs {@code work} on any core, in parallel with other forks and with later steps, and then passes its result to
     * {@code delivery}. Deliveries happen in the order of the calls and never during a step, so rows keep their order.
     * If the work fails, the run fails when that fork's delivery is due.
     */
    <T> void fork(Work<T> work, Delivery<T> delivery);

    /** Whether a fork has yet to be delivered. */
    boolean hasForks();

    /** The most cores that this node may use. */
    int parallelism();

    /** Which of the node's instances this is, for a source that reads in splits. */
    default Spread.Share share() {
        return Spread.Share.WHOLE;
    }

    /** Threads for calls that block, such as a database's. Wait for them with {@link Step#awaits}. */
    Executor background();

    /** A store for rows that outlast a step, closed with the operator. */
    Spool newSpool();

    /** A claim on the run's memory budget, released with the operator. */
    Reservation newReservation();

    /** The run's memory budget in bytes. */
    long memoryBudget();

    /** The number of rows to aim for in a batch. */
    int batchRows();

    /**
     * Where to write so that {@code target} appears whole when the phase succeeds, and not at all otherwise. The file
     * exists and is empty, and its folders are made.
     *
     * @param continued for a file that is appended to, the version that the new one starts with
     */
    StagedFile stage(Path target, @Nullable FileVersion continued);

    /** The folder for temporary files. */
    Path tempFolder();

    /** Commits the transaction if the phase succeeds, and rolls it back otherwise. */
    void enlist(Transaction transaction);

    /** The run's one object of this class and name, made on first use and closed at the end if it can be. Any thread. */
    <T> T shared(Class<T> type, String name, Supplier<T> maker);

    /** Where to count what is lost, for the report. Any thread. */
    LossCounter losses();

    /** Any thread. */
    void log(Level level, String message);

    /** Tells the log of a file or table that the node is done with. One that was written is told when its phase commits. */
    default void transferred(Transfer transfer) {}

    /** Whether the run was cancelled or has failed. Long loops should check this. Any thread. */
    boolean isCancelled();

    /** Whether the user has asked endless sources to end. */
    boolean isStopping();

    /** Whether this is a preview, in which nothing outside may change. */
    boolean isPreview();

    /** Whether the report should explain, at some cost, what happened. */
    boolean explains();

    /** Ends a long loop if the run is over. Any thread. */
    default void checkCancelled() {
        if (isCancelled()) {
            throw new CancellationException();
        }
    }
}
