package dev.tenon.component;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The running form of a node. It owns no thread: an engine calls {@link #step} from one thread at a time, on any
 * thread, and holds it back while its outputs are full.
 */
public interface Operator {
    /**
     * Does a bounded amount of work, about a batch's worth, and says what comes next. It never blocks on a server or
     * on another node, and may be called again sooner than it asked. An exception fails the run; the engine adds the
     * node's id to its message.
     */
    Step step() throws IOException;

    /** What goes under the node's id in the report: a map, or a record that the component {@linkplain Declaration.Builder#reports declares}.
     * Asked once, also after a failure. */
    default @Nullable Object report() {
        return null;
    }

    /** The names that the data gave, for a node that {@linkplain Binding#findsFields finds its fields}. Asked at its end. */
    default List<String> foundFields() {
        return List.of();
    }

    /** Releases files and connections without blocking for long. Called once, however the run ended. */
    default void close() throws IOException {}
}
