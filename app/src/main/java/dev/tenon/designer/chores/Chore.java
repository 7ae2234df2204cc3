package dev.tenon.designer.chores;

import dev.tenon.data.Schema;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** One kind of work that the designer does by itself after an edit. It never changes what the user has written. */
public interface Chore {
    /** Removes what an earlier chore filled in and this edit has made wrong. It is called at once, on the UI thread. */
    default Graph dropOutdated(Graph graph, NodeEdit edit) {
        return graph;
    }

    /** Whether the edit leaves this chore to be done for its node. The graph is the result of {@link #dropOutdated}. */
    boolean isDue(Graph graph, NodeEdit edit);

    /**
     * Works out the change off the UI thread, and may read local files. The change itself is applied on the UI thread.
     * Empty while the fields that it needs are not known; it is then asked again after the next check.
     */
    Optional<UnaryOperator<Graph>> prepare(Plan plan, GraphNode node) throws InterruptedException;

    /** The schema on each of a node's inputs, in port order; empty unless all are known. */
    static Optional<List<Schema>> inputsOf(Plan plan, GraphNode node) {
        int count = plan.graph().edgesInto(node.id()).size();
        List<Schema> known = IntStream.range(0, count)
                .mapToObj(port -> plan.input(new PortRef(node.id(), port)))
                .flatMap(Optional::stream)
                .toList();
        return known.size() == count ? Optional.of(known) : Optional.empty();
    }
}
