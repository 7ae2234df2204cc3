package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.component.Finding;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import java.util.List;

/** Sends the rows that an exact join has missed through a fuzzy join to the same lookup. */
public final class FuzzyFollowUp {
    private FuzzyFollowUp() {}

    public static GraphNode nodeFor(Graph graph, GraphNode join, int lookup) {
        Declaration fuzzy = Catalog.installed().withRole(Declaration.Role.FUZZY);
        Attribute key = fuzzy.firstOfKind(Attribute.Kind.HASH_KEY).orElseThrow();
        List<KeyPairs.Pair> pairs = KeyPairs.of(join).map(own -> own.of(lookup)).orElse(List.of());
        return Nodes.create(graph, fuzzy, fuzzy.title()).with(key.name(), new KeyPairs(List.of(pairs)).text(key));
    }

    public static Graph apply(Graph graph, GraphNode join, GraphNode fuzzy, Finding.Action.MatchFuzzily action) {
        PortRef lookupRows = graph.edgeInto(new PortRef(join.id(), action.lookup()))
                .orElseThrow()
                .from();
        Graph added = Edges.connect(
                Nodes.addAfter(graph, fuzzy, new PortRef(join.id(), action.output())),
                lookupRows,
                new PortRef(fuzzy.id(), 1));
        return action.outer() ? withType(withType(added, join, "inner"), fuzzy, "leftOuter") : added;
    }

    private static Graph withType(Graph graph, GraphNode node, String type) {
        return Nodes.set(
                graph,
                node.id(),
                Nodes.attribute(node, Attribute.Kind.JOIN_TYPE).orElseThrow(),
                type);
    }
}
