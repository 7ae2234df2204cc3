package dev.tenon.component;

import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import dev.tenon.language.Environment;
import dev.tenon.language.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a component sees of one node while it is checked, and where it reports problems. */
public interface Binder {
    GraphNode node();

    Graph graph();

    Project project();

    Settings settings();

    /** The schema on each input. Inputs have no gaps, and the required ones are connected. */
    List<Schema> inputs();

    default Schema input(int port) {
        return inputs().get(port);
    }

    /** One more than the highest output that has an edge. */
    int outputCount();

    boolean isConnected(int output);

    /** The metadata on this output's edge. The binding may give another schema whose columns fit it by position. */
    Optional<Schema> declaredOutput(int port);

    /** Whether this input ends only when the run is stopped. */
    boolean isEndless(int input);

    /** Whether the node's phase is about to run, so that servers may be asked for fields. */
    boolean isRunStarting();

    /** Whether that run is a preview, in which nothing outside may change. */
    boolean isPreview();

    /** The enabled nodes of this one's phase, itself included, in the order of the graph file. */
    List<GraphNode> nodesOfPhase();

    /** Whether a phase that has yet to run, before this node's, writes the file. */
    boolean isWrittenEarlier(Path file);

    /** A problem of the node as a whole. */
    void report(Level level, String message);

    void report(Level level, Attribute attribute, String message);

    /** Warns if both settings have a value, of which only the first is used. */
    default void warnIfHidden(Attribute used, Attribute hidden) {
        if (settings().has(used) && settings().has(hidden)) {
            report(Level.WARNING, hidden, "it is ignored, because " + used.name() + " is set too; remove one of them");
        }
    }

    /** An error that binding can go on after. It keeps any question that is behind the fault. */
    void report(Attribute attribute, TenonException fault);

    /**
     * Compiles code, reports its diagnostics at the attribute, and keeps it for the editor.
     *
     * @param file where the code was read from, or null if it is the attribute's value
     */
    Program compile(Attribute attribute, String code, @Nullable Path file, Environment environment);
}
