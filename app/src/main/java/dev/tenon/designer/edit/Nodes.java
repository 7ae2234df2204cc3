package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds, changes and removes nodes. */
public final class Nodes {
    private static final Set<String> DISABLED = Set.of("disabled", "never", "false", "passthrough", "discard");

    private Nodes() {}

    public static Optional<Declaration> declaration(GraphNode node) {
        return declaration(node.type());
    }

    public static Optional<Declaration> declaration(String type) {
        return Catalog.installed().find(type).map(Component::declaration);
    }

    /** None for a component that Tenon does not know. */
    public static List<Attribute> attributes(GraphNode node) {
        return declaration(node).map(Declaration::attributes).orElse(List.of());
    }

    public static Optional<Attribute> attribute(GraphNode node, Attribute.Kind kind) {
        return declaration(node).flatMap(known -> known.firstOfKind(kind));
    }

    public static Optional<Attribute> attribute(GraphNode node, Attribute.Trait trait) {
        return declaration(node).flatMap(known -> known.firstWith(trait));
    }

    /** The input whose fields a setting names, for those that name the fields of only one. */
    public static int inputOf(Attribute attribute) {
        if (attribute.is(Attribute.Trait.PER_LOOKUP)) {
            String number = attribute.name().replaceFirst("^\\D+", "");
            return number.isEmpty() ? 1 : Integer.parseInt(number);
        }
        return attribute.kind() == Attribute.Kind.LOOKUP_FIELD ? 1 : 0;
    }

    public static boolean has(Declaration.Role role, GraphNode node) {
        return declaration(node).filter(known -> known.roles().contains(role)).isPresent();
    }

    public static boolean isIn(Declaration.Group group, GraphNode node) {
        return declaration(node).filter(known -> known.group() == group).isPresent();
    }

    /** The name of a node, or the id itself if there is no such node. */
    public static String label(Graph graph, String id) {
        return graph.node(id).map(GraphNode::label).orElse(id);
    }

    /** The name of the node that feeds an input. */
    public static String inputName(Graph graph, PortRef input) {
        return graph.edgeInto(input)
                .map(edge -> label(graph, edge.from().node()))
                .orElse("Input " + input.port());
    }

    /** A node that is not yet in the graph. The settings that decide its rows are written out, even at their defaults, and a graph's only connection is chosen. */
    public static GraphNode create(Graph graph, Declaration declaration, String name) {
        Set<String> names = graph.nodes().stream().map(GraphNode::label).collect(Collectors.toSet());
        String label = name;
        for (int number = 2; names.contains(label); number++) {
            label = name + " " + number;
        }
        String id = name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]+", "_").replaceAll("^_|_$", "");
        GraphNode node = GraphNode.of(graph.freshId(id.isEmpty() ? declaration.type() : id), declaration.type())
                .with("guiName", label)
                .with("guiX", "0")
                .with("guiY", "0");
        for (Attribute attribute : declaration.attributes()) {
            if (attribute.is(Attribute.Trait.ON_IN_NEW_NODES)) {
                node = node.with(attribute.name(), "true");
            } else if (attribute.is(Attribute.Trait.DECIDES_ROWS)
                    && !attribute.defaultValue().isEmpty()) {
                node = node.with(attribute.name(), attribute.defaultValue());
            } else if (attribute.kind() == Attribute.Kind.CONNECTION
                    && Connections.of(graph).size() == 1) {
                node = node.with(attribute.name(), Connections.of(graph).get(0).setting("id"));
            }
        }
        return node;
    }

    /** Adds the node with its corner at this point, or as little below it as leaves other nodes uncovered. */
    public static Graph add(Graph graph, GraphNode node, double x, double y) {
        Box box = new CanvasLayout(graph)
                .free(NodeShape.of(graph, node, CanvasLayout.snapped(x), Math.rint(y))
                        .box());
        return put(graph, node, box.x(), box.y());
    }

    /** Adds the node with its corner at exactly this point. */
    public static Graph put(Graph graph, GraphNode node, double x, double y) {
        return new CanvasLayout(graph.withNode(node)).placed(Map.of(node.id(), new Box(x, y, 0, 0)));
    }

    /** Adds the node to the right of an output, in its phase, and connects the two. */
    public static Graph addAfter(Graph graph, GraphNode node, PortRef output) {
        NodeShape source = new CanvasLayout(graph).shape(output.node());
        double y = source.portY(Side.OUTPUT, output.port())
                - NodeShape.of(graph, node, 0, 0).portY(Side.INPUT, 0);
        int phase = graph.node(output.node()).orElseThrow().phase();
        Graph added = add(graph, node.inPhase(phase), source.box().right() + CanvasLayout.GAP, y);
        return Edges.connect(added, output, new PortRef(node.id(), 0));
    }

    /** Removes nodes, edges and notes, and the inferred fields that only they used. */
    public static Graph remove(Graph graph, Collection<String> ids, Collection<String> edges) {
        return SavedFields.withoutUnused(graph.withoutEdges(edges)
                .withoutNodes(ids)
                .mapGlobals(global -> Notes.isNote(global) && ids.contains(global.setting("id")) ? null : global));
    }

    /** An emptied setting is removed, unless it decides rows: then its default is written. */
    public static Graph set(Graph graph, String id, Attribute attribute, String value) {
        String text = value.isEmpty() && attribute.is(Attribute.Trait.DECIDES_ROWS)
                ? graph.node(id)
                        .map(node -> RowSettings.defaultOf(node, attribute))
                        .orElse("")
                : value;
        return graph.withSetting(id, attribute.name(), text.isEmpty() ? null : text);
    }

    public static boolean isDisabled(GraphNode node) {
        return DISABLED.contains(node.setting("enabled").toLowerCase(Locale.ROOT));
    }

    /** Disables the nodes, or enables them if all are disabled. */
    public static Graph toggleEnabled(Graph graph, Collection<String> ids) {
        boolean enable =
                graph.nodes().stream().filter(node -> ids.contains(node.id())).allMatch(Nodes::isDisabled);
        return graph.mapNodes(
                node -> ids.contains(node.id()) ? node.with("enabled", enable ? null : "disabled") : node);
    }

    /** Whether a setting holds code that names this output, in any spelling. */
    static boolean mentionsOutput(GraphNode node, int port) {
        return node.settings().values().stream()
                .anyMatch(text ->
                        text.contains("$out[" + port) || text.contains("$out." + port) || text.contains("out_" + port));
    }
}
