package dev.tenon.designer.chores;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.RowSettings;
import dev.tenon.designer.edit.SavedFields;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Saves the fields of a reader on its edge, and drops saved fields once the settings that gave them have changed. */
public final class SaveFields implements Chore {
    /** What servers have said of readers, by their {@link #fieldSettings}. It is kept for when the reader gets an edge. */
    private final Map<Map<String, String>, Schema> fetched = new ConcurrentHashMap<>();

    /** Saves the fields that a server gave for a reader, now if it has an edge, and else once it gets one. */
    public Graph withFetched(Graph graph, GraphNode reader, Schema schema) {
        fetched.put(fieldSettings(reader), schema);
        PortRef output = new PortRef(reader.id(), 0);
        return SavedFields.infer(SavedFields.detach(graph, output), output, schema);
    }

    @Override
    public Graph dropOutdated(Graph graph, NodeEdit edit) {
        GraphNode old = edit.old();
        GraphNode node = edit.node();
        if (old == null) {
            return graph;
        }
        boolean readsOtherwise = isReader(node) && !fieldSettings(old).equals(fieldSettings(node));
        boolean asksOtherwise = Nodes.attributes(node).stream()
                .filter(attribute -> attribute.kind() == Attribute.Kind.SQL)
                .anyMatch(query -> !old.setting(query.name()).equals(node.setting(query.name())));
        Graph result = readsOtherwise ? SavedFields.forgetInferred(graph, node.id()) : graph;
        return asksOtherwise ? SavedFields.forgetResult(result, node.id()) : result;
    }

    @Override
    public boolean isDue(Graph graph, NodeEdit edit) {
        return isReader(edit.node())
                && graph.edgeOutOf(new PortRef(edit.node().id(), 0))
                        .filter(edge -> edge.metadata() == null)
                        .isPresent();
    }

    @Override
    public Optional<UnaryOperator<Graph>> prepare(Plan plan, GraphNode node) {
        PortRef output = new PortRef(node.id(), 0);
        return plan.output(output)
                .or(() -> Optional.ofNullable(fetched.get(fieldSettings(node))))
                .map(schema -> graph ->
                        SavedFields.of(graph, output).isPresent() ? graph : SavedFields.infer(graph, output, schema));
    }

    /** A source whose code makes its rows does not count: its fields follow that code, and no data can retype them. */
    private static boolean isReader(GraphNode node) {
        return Nodes.isIn(Declaration.Group.READ, node)
                && Nodes.attribute(node, Attribute.Kind.CODE).isEmpty();
    }

    /** The settings that could change which fields a reader has. */
    private static Map<String, String> fieldSettings(GraphNode node) {
        Map<String, String> settings = RowSettings.workingSettings(RowSettings.spelledOut(node));
        settings.remove(Catalog.PARALLELISM.name());
        Nodes.attributes(node).stream()
                .filter(attribute -> attribute.is(Attribute.Trait.KEEPS_FIELDS))
                .forEach(attribute -> settings.remove(attribute.name()));
        return settings;
    }
}
