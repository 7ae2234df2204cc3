package dev.tenon.designer.model;

import dev.tenon.component.Losses;
import dev.tenon.component.Port;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.RunResult;
import java.util.List;
import java.util.Optional;

/** Reads from the result of a run or a preview how many rows were meant for an output that now has no edge. */
final class UnconnectedRows {
    private UnconnectedRows() {}

    /**
     * Empty if the run does not tell.
     *
     * @param graph the graph as it was run
     */
    static Optional<Long> of(PortRef output, Graph graph, RunResult result) {
        Optional<GraphEdge> since = graph.edgeOutOf(output);
        if (since.isPresent()) {
            return since.map(edge -> result.edges().get(edge.id()));
        }
        Losses losses = result.losses().getOrDefault(output.node(), Losses.NONE);
        Long rows = losses.unconnected().get(output.port());
        if (rows != null) {
            return Optional.of(rows);
        }
        // Skipped rows, such as a reader's bad ones, would have come out of some output, but the run does not say
        // which.
        boolean none = losses.skippedRows() == 0 && isCounted(output, graph) && hasRun(output.node(), graph, result);
        return none ? Optional.of(0L) : Optional.empty();
    }

    /** A port that repeats, or that gives a lookup's unused rows, may be worked out only when it has an edge. */
    private static boolean isCounted(PortRef output, Graph graph) {
        return graph.node(output.node())
                .flatMap(Nodes::declaration)
                .filter(declaration -> declaration.inputByOutput().getOrDefault(output.port(), 0) == 0)
                .flatMap(declaration -> declaration.output(output.port()))
                .map(Port::repeats)
                .equals(Optional.of(false));
    }

    /** A run leaves out disabled nodes and their edges. */
    private static boolean hasRun(String node, Graph graph, RunResult result) {
        List<GraphEdge> inputs = graph.edgesInto(node);
        return (inputs.isEmpty() ? graph.edgesOutOf(node) : inputs)
                .stream().anyMatch(edge -> result.edges().containsKey(edge.id()));
    }
}
