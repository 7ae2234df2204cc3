package dev.tenon.language;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What running code needs from the engine. Instances on several threads may share one host. */
public interface Host {
    /** Polled in loops and regular expressions; once true, the code ends with a {@code CancellationException}. */
    boolean isCancelled();

    void log(LogLevel level, String message);

    /** Receives each record that {@link Environment#errorActions} lets the run go past. */
    default void skipped(long recordNumber, int code, String message) {
        log(LogLevel.WARN, "record " + recordNumber + " gave code " + code + (message.isEmpty() ? "" : ": " + message));
    }

    /**
     * The counter of the nulls that become the text {@code null} at one place in the code. An instance asks for it when
     * that first happens there.
     */
    default LongAdder nullsAsText(String place) {
        return new LongAdder();
    }

    /** Asked once per instance. */
    default @Nullable CodeWatch codeWatch() {
        return null;
    }

    /** Asked once per instance and sequence. */
    default Sequence sequence(Resources.Counter counter) {
        throw new TenonException("sequence " + counter.id() + " is not available here");
    }

    default LookupTable lookupTable(Resources.Table table) {
        throw new TenonException("lookup table " + table.id() + " is not available here");
    }

    /** The entry's boxed value. */
    default AtomicReference<@Nullable Object> dictionary(Resources.Entry entry) {
        throw new TenonException("the dictionary is not available here");
    }

    enum LogLevel {
        TRACE,
        DEBUG,
        INFO,
        WARN,
        ERROR,
        FATAL
    }

    /** A counter that the nodes of a run share. */
    interface Sequence {
        long next();

        long current();

        void reset();
    }

    /** Records by key, shared by the nodes of a run. Values are boxed as {@link Values} does it. */
    interface LookupTable {
        List<@Nullable Object[]> find(@Nullable Object[] key);

        /** Whether the table took the record. */
        boolean put(@Nullable Object[] record);
    }
}
