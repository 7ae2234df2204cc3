package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import java.util.Locale;
import java.util.stream.Collectors;

/** Gives a merge join its inputs in the order that it needs. */
public final class MergeSorts {

    private MergeSorts() {}

    /** Whether the node needs its inputs in key order.  */
    public static boolean areNeeded(GraphNode node) {
        return KeyPairs.attributeOf(node)
                .filter(key -> key.kind() == Attribute.Kind.MERGE_KEY && !key.is(Attribute.Trait.ANY_ORDER))
                .isPresent();
    }

    /** Sets the key of the sort in front of each input, and adds a sort where there is none. */
    public static Graph apply(Graph graph, String join, KeyPairs key) {
        Graph result = graph;
        String cleanup = graph.node(join).orElseThrow().setting(KeySettings.CLEANUP.name());
        for (GraphEdge edge : graph.edgesInto(join)) {
            int port = edge.to().port();
            String sortKey = key.of(Math.max(1, port)).stream()
                    .map(pair -> KeyText.reference(port == 0 ? pair.master() : pair.lookup())
                            + (pair.descending() ? "(d)" : "(a)"))
                    .collect(Collectors.joining(";"));
            if (sortKey.isEmpty()) {
                continue;
            }
            GraphNode sort = result.node(edge.from().node()).orElseThrow();
            if (!Nodes.has(Declaration.Role.SORT, sort)) {
                Box source = new CanvasLayout(result).shape(sort.id()).box();
                sort = Nodes.create(
                        result,
                        Catalog.installed().withRole(Declaration.Role.SORT),
                        "Sort " + sort.label().toLowerCase(Locale.ROOT));
                result = Edges.splice(
                        Nodes.put(result, sort, source.right() + CanvasLayout.GAP, source.y()), edge.id(), sort.id());
            }
            Attribute order = Nodes.attribute(sort, Attribute.Kind.SORT_KEY).orElseThrow();
            result = result.withSetting(sort.id(), order.name(), sortKey)
                    .withSetting(sort.id(), KeySettings.CLEANUP.name(), cleanup.isEmpty() ? null : cleanup);
        }
        return result;
    }
}
