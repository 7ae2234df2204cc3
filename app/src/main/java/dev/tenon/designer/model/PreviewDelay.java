package dev.tenon.designer.model;

import dev.tenon.designer.ui.Figures;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.runtime.Run;
import java.util.Map;
import java.util.stream.Collectors;

/** Says what a slow preview is waiting for. */
final class PreviewDelay {
    private static final int MOST_SOURCES = 3;

    private PreviewDelay() {}

    /** Empty once every source has ended. */
    static String reason(Plan plan, Run run) {
        Map<String, Long> counts = run.counts();
        String sources = plan.nodes().stream()
                .filter(node -> node.inputs().isEmpty() && run.state(node.id()) == Run.NodeState.RUNNING)
                .limit(MOST_SOURCES)
                .map(node -> progress(plan, node, counts))
                .collect(Collectors.joining(" "));
        return sources.isEmpty()
                ? ""
                : sources + " A preview reads lookups in full, and the rest until it has enough rows.";
    }

    private static String progress(Plan plan, PlannedNode source, Map<String, Long> counts) {
        long rows = plan.graph().edgesOutOf(source.id()).stream()
                .mapToLong(edge -> counts.getOrDefault(edge.id(), 0L))
                .max()
                .orElse(0);
        boolean endedByCode = source.binding() != null && source.bound().isEndedByCode();
        return source.node().label() + " has given " + Figures.count(rows, "row") + " so far"
                + (endedByCode ? ", and ends only when its code returns STOP." : ".");
    }
}
