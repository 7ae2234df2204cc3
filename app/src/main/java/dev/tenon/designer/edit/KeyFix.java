package dev.tenon.designer.edit;

import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Relaxes how a join compares its keys. */
public final class KeyFix {
    private KeyFix() {}

    /** The sorts that feed a merge join get the same cleanups, since it needs its inputs in the order that it compares. */
    public static Graph apply(Graph graph, String join, List<String> cleanups) {
        boolean merges = graph.node(join).filter(MergeSorts::areNeeded).isPresent();
        Set<String> sources =
                graph.edgesInto(join).stream().map(edge -> edge.from().node()).collect(Collectors.toSet());
        return graph.mapNodes(node -> node.id().equals(join)
                        || (merges && sources.contains(node.id()) && Nodes.has(Declaration.Role.SORT, node))
                ? with(node, cleanups)
                : node);
    }

    private static GraphNode with(GraphNode node, List<String> cleanups) {
        String name = KeySettings.CLEANUP.name();
        return node.with(
                name,
                Stream.concat(Arrays.stream(node.setting(name).split(";")), cleanups.stream())
                        .map(String::strip)
                        .filter(cleanup -> !cleanup.isEmpty())
                        .distinct()
                        .collect(Collectors.joining(";")));
    }
}
