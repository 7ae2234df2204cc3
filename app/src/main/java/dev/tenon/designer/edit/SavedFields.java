package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.data.Schema;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.Metadata;
import dev.tenon.graph.PortRef;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The metadata that the designer saves on edges, so that other data in a later run cannot change the types of a job's fields. */
public final class SavedFields {
    /** Marks metadata that nobody has edited. It is inferred again when its source changes. */
    private static final String INFERRED = "guiInferred";

    private static final String METADATA = "Metadata";

    private SavedFields() {}

    public static Optional<Element> of(Graph graph, PortRef output) {
        return graph.edgeOutOf(output).map(GraphEdge::metadata).flatMap(id -> graph.global(METADATA, id));
    }

    /** Saves inferred fields on the edge that leaves an output, in place of any that it has. */
    public static Graph infer(Graph graph, PortRef output, Schema schema) {
        return withoutUnused(
                attach(graph, output, id -> Metadata.element(id, schema).with(INFERRED, "true")));
    }

    /** Changes the record of an edge's metadata, which first gets the current fields if it has none. */
    public static Graph edit(Graph graph, PortRef output, Schema current, UnaryOperator<Element> change) {
        Graph saved = of(graph, output)
                        .filter(metadata -> metadata.setting("fileURL").isBlank())
                        .isPresent()
                ? graph
                : attach(graph, output, id -> Metadata.element(id, current));
        return of(saved, output)
                .map(metadata -> saved.withGlobal(metadata.with(INFERRED, null)
                        .mapChildren(child -> child.name().equals("Record") ? change.apply(child) : child)))
                .orElse(graph);
    }

    /** As {@link #edit}, for one field. A change that gives null removes it. */
    public static Graph editField(
            Graph graph, PortRef output, Schema current, String field, Function<Element, @Nullable Element> change) {
        return edit(
                graph,
                output,
                current,
                record -> record.mapChildren(child ->
                        child.name().equals("Field") && child.setting("name").equals(field)
                                ? change.apply(child)
                                : child));
    }

    /** Makes an edge take its fields from its source again. */
    public static Graph detach(Graph graph, PortRef output) {
        return graph.edgeOutOf(output)
                .map(edge -> withoutUnused(graph.withEdge(edge.with("metadata", null))))
                .orElse(graph);
    }

    /** Saves the fields of the rows that a join gets from its query. */
    public static Graph inferResult(Graph graph, String join, Schema schema) {
        Graph without = forgetResult(graph, join);
        String id = without.freshId(join.toLowerCase(Locale.ROOT) + "_result");
        return without.withGlobal(Metadata.element(id, schema).with(INFERRED, "true"))
                .withSetting(join, resultSetting(graph, join).orElseThrow(), id);
    }

    /** Drops what was fetched for a query that has changed. */
    public static Graph forgetResult(Graph graph, String join) {
        return resultSetting(graph, join)
                .filter(setting -> graph.global(
                                METADATA, graph.node(join).orElseThrow().setting(setting))
                        .filter(SavedFields::isInferred)
                        .isPresent())
                .map(setting -> withoutUnused(graph.withSetting(join, setting, null)))
                .orElse(graph);
    }

    /** Drops what was inferred from a source whose settings have changed. */
    public static Graph forgetInferred(Graph graph, String node) {
        PortRef output = new PortRef(node, 0);
        return of(graph, output).filter(SavedFields::isInferred).isPresent() ? detach(graph, output) : graph;
    }

    static Graph withoutUnused(Graph graph) {
        Set<String> used = new HashSet<>();
        graph.root()
                .children("Phase")
                .forEach(phase -> phase.children()
                        .forEach(item -> used.addAll(item.settings().values())));
        graph.globals(Globals.LOOKUP_TABLE).forEach(table -> used.add(table.setting("metadata")));
        return graph.mapGlobals(global -> isInferred(global) && !used.contains(global.setting("id")) ? null : global);
    }

    private static Optional<String> resultSetting(Graph graph, String join) {
        return graph.node(join)
                .flatMap(node -> Nodes.attribute(node, Attribute.Trait.LOOKUP_METADATA))
                .map(Attribute::name);
    }

    static boolean isInferred(Element element) {
        return element.name().equals(METADATA) && !element.setting(INFERRED).isEmpty();
    }

    private static Graph attach(Graph graph, PortRef output, Function<String, Element> metadata) {
        String id = graph.freshId(output.node().toLowerCase(Locale.ROOT) + "_fields");
        return graph.edgeOutOf(output)
                .map(edge -> graph.withGlobal(metadata.apply(id)).withEdge(edge.with("metadata", id)))
                .orElse(graph);
    }
}
