package dev.tenon.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Divides nodes that would run at once into stages that run one after the other. There is only one, unless a node
 * {@linkplain Binding#findsFields finds its fields} in its data: what follows that node cannot be bound until it has
 * ended. Unlike phases, stages commit together. A preview runs several phases at once, and there a lookup table is
 * filled in a stage before those that use it.
 *
 * <p>Binding a node can move those after it to a later stage, so divide the nodes anew after each stage.
 */
public final class Stages {
    /** The stage of endless nodes, for which no other could wait. */
    private static final int LAST = Integer.MAX_VALUE;

    private final List<PlannedNode> nodes;
    private final Map<String, Integer> stages = new HashMap<>();

    /** @param nodes each after its sources */
    public Stages(List<PlannedNode> nodes) {
        this.nodes = nodes;
        Set<String> finders = nodes.stream()
                .filter(PlannedNode::findsFields)
                .map(PlannedNode::id)
                .collect(Collectors.toSet());
        List<PlannedNode> fillers =
                nodes.stream().filter(PlannedNode::fillsTable).toList();
        for (PlannedNode node : nodes) {
            int stage = 0;
            for (PlannedNode filler : fillers) {
                stage = Math.max(stage, filler.fillsTableFor(node) ? stages.getOrDefault(filler.id(), 0) + 1 : 0);
            }
            for (Link link : node.inputs()) {
                String source = link.from().node();
                stage = Math.max(stage, stages.getOrDefault(source, 0) + (finders.contains(source) ? 1 : 0));
            }
            stages.put(node.id(), node.endless() && !finders.isEmpty() ? LAST : stage);
        }
    }

    /** The stage that follows this one, or -1. The first is 0. */
    public int after(int stage) {
        return stages.values().stream()
                .filter(later -> later > stage)
                .min(Integer::compare)
                .orElse(-1);
    }

    public List<PlannedNode> nodes(int stage) {
        return nodes.stream()
                .filter(node -> Objects.equals(stages.get(node.id()), stage))
                .toList();
    }

    /** Whether the two ends of the link do not run at the same time. */
    public boolean separates(Link link) {
        return !Objects.equals(
                stages.get(link.from().node()), stages.get(link.to().node()));
    }
}
