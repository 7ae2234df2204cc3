package dev.tenon.designer.model;

import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Subgraph;
import dev.tenon.runtime.RunResult;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** For a subgraph that was opened from a node that calls it: that node, and what the last run of its graph found inside. */
public final class CallerRun {
    private @Nullable OpenGraph caller;
    private String node = "";

    /** A run that still holds for the subgraph, and what starts the ids of the subgraph's nodes and edges in it. */
    private record Found(Runner runner, String prefix) {}

    public Optional<OpenGraph> caller() {
        return Optional.ofNullable(caller);
    }

    /** The id of the calling node. */
    public String node() {
        return node;
    }

    /** The graph that is not called by another; empty if this one has no caller. */
    public Optional<OpenGraph> outermost() {
        return caller().map(open -> open.callerRun.outermost().orElse(open));
    }

    void set(@Nullable OpenGraph graph, String calling) {
        caller = graph;
        node = calling;
    }

    boolean passesThrough(OpenGraph graph) {
        return caller != null && (caller.equals(graph) || caller.callerRun.passesThrough(graph));
    }

    Optional<EdgeCount> count(GraphEdge edge) {
        return found().flatMap(run ->
                        run.runner.result().map(result -> result.edges().get(run.prefix + edge.id())))
                .map(rows -> new EdgeCount(rows, 0, EdgeCount.Kind.EXACT));
    }

    Optional<Object> report(String inner) {
        return found().flatMap(
                        run -> run.runner.result().map(result -> result.nodes().get(run.prefix + inner)));
    }

    /** @param planned that output as a plan of the subgraph names it */
    Optional<ShownRows> rows(PortRef output, PortRef planned) {
        return found().flatMap(
                        run -> run.runner.keptRows(output, new PortRef(run.prefix + planned.node(), planned.port())));
    }

    /** Until the caller's check has seen an edit of the subgraph, it cannot tell whether its run still holds. */
    private Optional<Found> found() {
        if (caller == null || !caller.checker.isCurrent()) {
            return Optional.empty();
        }
        String prefix = node + Subgraph.SEPARATOR;
        return caller.runner.isFresh(node)
                        && caller.runner.result().filter(RunResult::isOk).isPresent()
                ? Optional.of(new Found(caller.runner, prefix))
                : caller.callerRun.found().map(run -> new Found(run.runner, run.prefix + prefix));
    }
}
