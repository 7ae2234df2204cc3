package dev.tenon.designer.edit;

import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.data.TenonException;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Passwords;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.language.Side;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Some nodes of a graph made into a subgraph.
 *
 * @param caller the graph with one node in their place
 * @param node the id of that node
 */
public record Extraction(Graph caller, String node, Graph subgraph) {
    private static final double MARGIN = 40;
    private static final double END_WIDTH = 200;

    /**
     * @param file where the subgraph is to be saved
     * @throws TenonException if the job could not give the same rows afterwards
     */
    public static Extraction of(Graph graph, Set<String> selected, Path file, Path projectFolder) {
        List<GraphNode> nodes = graph.nodes().stream()
                .filter(node -> selected.contains(node.id()))
                .toList();
        Set<String> ids = nodes.stream().map(GraphNode::id).collect(Collectors.toSet());
        refuseUnfit(graph, nodes, ids);
        CanvasLayout layout = new CanvasLayout(graph);
        Box area = ids.stream()
                .map(id -> layout.shape(id).box())
                .reduce(Box::union)
                .orElseThrow();
        Declaration declaration = Subgraphs.declaration(file, projectFolder);
        GraphNode call = Nodes.create(graph, declaration, declaration.title())
                .inPhase(nodes.get(0).phase());

        List<GraphEdge> entering = new ArrayList<>();
        List<GraphEdge> leaving = new ArrayList<>();
        List<GraphEdge> within = new ArrayList<>();
        for (GraphEdge edge : graph.edges()) {
            if (ids.contains(edge.from().node())) {
                (ids.contains(edge.to().node()) ? within : leaving).add(edge);
            } else if (ids.contains(edge.to().node())) {
                entering.add(edge);
            }
        }
        entering.sort(Comparator.comparingDouble(edge ->
                layout.shape(edge.to().node()).portY(Side.INPUT, edge.to().port())));
        leaving.sort(Comparator.comparingDouble(edge ->
                layout.shape(edge.from().node()).portY(Side.OUTPUT, edge.from().port())));

        Graph inner = Graph.empty(declaration.title())
                .withOnly(nodes.stream().map(node -> node.inPhase(0)).toList(), within);
        double left = MARGIN + END_WIDTH + CanvasLayout.GAP;
        Map<String, Box> places = new HashMap<>();
        ids.forEach(id -> places.put(id, layout.shape(id).box().moved(left - area.x(), MARGIN - area.y())));
        inner = new CanvasLayout(inner).placed(places);
        GraphNode input = end(graph, Declaration.Role.SUBGRAPH_INPUT, "Input");
        GraphNode output = end(graph, Declaration.Role.SUBGRAPH_OUTPUT, "Output");
        inner = entering.isEmpty() ? inner : Nodes.put(inner, input, MARGIN, MARGIN);
        List<PortRef> open = openEnds(graph, nodes);
        inner = leaving.isEmpty() && open.isEmpty()
                ? inner
                : Nodes.put(inner, output, left + area.width() + CanvasLayout.GAP, MARGIN);

        // An edge's metadata belongs to its source, so it stays on that side.
        Graph caller = Nodes.put(graph, call, area.x(), area.y());
        for (int port = 0; port < entering.size(); port++) {
            GraphEdge edge = entering.get(port);
            inner = inner.withEdge(edge.with("metadata", null).between(new PortRef(input.id(), port), edge.to()));
            caller = caller.withEdge(edge.between(edge.from(), new PortRef(call.id(), port)));
        }
        for (int port = 0; port < leaving.size(); port++) {
            GraphEdge edge = leaving.get(port);
            inner = inner.withEdge(edge.between(edge.from(), new PortRef(output.id(), port)));
            caller = caller.withEdge(edge.with("metadata", null).between(new PortRef(call.id(), port), edge.to()));
        }
        for (int end = 0; end < open.size(); end++) {
            inner = Edges.connect(inner, open.get(end), new PortRef(output.id(), leaving.size() + end));
        }
        return new Extraction(Nodes.remove(caller, ids, List.of()), call.id(), inner)
                .withGlobalsOf(graph)
                .withParametersOf(graph);
    }

    /** The first outputs that nothing follows yet, where the job is still to be continued. */
    private static List<PortRef> openEnds(Graph graph, List<GraphNode> nodes) {
        return nodes.stream()
                .filter(node -> !Nodes.isIn(Declaration.Group.WRITE, node)
                        && graph.edgesOutOf(node.id()).isEmpty())
                .filter(node -> Nodes.declaration(node)
                        .flatMap(declaration -> declaration.output(0))
                        .isPresent())
                .map(node -> new PortRef(node.id(), 0))
                .toList();
    }

    private static GraphNode end(Graph graph, Declaration.Role role, String name) {
        return Nodes.create(graph, Catalog.installed().withRole(role), name);
    }

    private static void refuseUnfit(Graph graph, List<GraphNode> nodes, Set<String> ids) {
        if (nodes.isEmpty()) {
            throw new TenonException("Select the nodes that the subgraph is to have.");
        }
        for (GraphNode node : nodes) {
            if (node.phase() != nodes.get(0).phase()) {
                throw new TenonException("A subgraph has one phase, but " + node.label() + " is not in that of "
                        + nodes.get(0).label() + ".");
            }
            if (Nodes.has(Declaration.Role.SUBGRAPH_INPUT, node) || Nodes.has(Declaration.Role.SUBGRAPH_OUTPUT, node)) {
                throw new TenonException(node.label() + " is an end of this subgraph, and must stay here.");
            }
            if (node.settings().values().stream().anyMatch(text -> text.contains("dictionary."))) {
                throw new TenonException(node.label() + " uses the dictionary, which a subgraph cannot.");
            }
            if (!CodeDraft.in(node).isEmpty()) {
                throw new TenonException("Save first: the code file of " + node.label() + " has changes.");
            }
            for (GraphEdge edge : graph.edgesOutOf(node.id())) {
                String next = edge.to().node();
                if (!ids.contains(next) && !Collections.disjoint(Edges.downstream(graph, next), ids)) {
                    throw new TenonException("Rows leave the selection and come back through "
                            + Nodes.label(graph, next) + ". Select that node too.");
                }
            }
        }
    }

    /** Copies the metadata that the nodes name, and moves their lookup tables and sequences. Connections stay with the caller. */
    private Extraction withGlobalsOf(Graph graph) {
        Graph inner = subgraph;
        Graph outer = caller;
        for (String kind : List.of(Globals.LOOKUP_TABLE, Globals.SEQUENCE)) {
            for (Element global : graph.globals(kind)) {
                if (uses(subgraph, global)) {
                    if (uses(caller, global)) {
                        throw new TenonException("Other nodes also use " + global.setting("id")
                                + ", which a subgraph cannot share with its caller. Select them too.");
                    }
                    inner = inner.withGlobal(global);
                    outer = outer.withoutGlobal(kind, global.setting("id"));
                }
            }
        }
        Graph searched = inner;
        String text = inner.toString();
        for (Element metadata : graph.globals("Metadata")) {
            Stream<String> names = Stream.concat(
                    Stream.of(metadata.setting("id")),
                    metadata.children("Record").stream().map(record -> record.setting("name")));
            if (names.anyMatch(name -> isNamed(searched, name))
                    || text.contains("metadata=\"" + metadata.setting("id") + "\"")) {
                inner = inner.withGlobal(metadata);
            }
        }
        return new Extraction(outer, node, inner);
    }

    /** Each of the graph's own parameters that the nodes use becomes one of the subgraph, which the new node sets. */
    private Extraction withParametersOf(Graph graph) {
        Graph inner = subgraph;
        Graph outer = caller;
        String text = subgraph.toString();
        for (Element definition : Project.definitionsIn(graph)) {
            String name = definition.setting("name");
            String reference = "${" + name + "}";
            boolean secret = Passwords.isPasswordName(name) || Boolean.parseBoolean(definition.setting("secure"));
            if (text.contains(reference) && !secret) {
                inner = GraphParameters.with(inner, name, definition.setting("value"));
                outer = outer.withSetting(node, Project.ARGUMENT + name, reference);
            }
        }
        return new Extraction(outer, node, inner);
    }

    private static boolean uses(Graph graph, Element global) {
        return isNamed(graph, global.setting("id")) || isNamed(graph, global.setting("name"));
    }

    /** Whether a node has the name as a word in a setting that can name a global element. */
    private static boolean isNamed(Graph graph, String name) {
        Pattern word = Pattern.compile("(?<![\\w$.])" + Pattern.quote(name) + "(?!\\w)");
        return !name.isEmpty()
                && graph.nodes().stream()
                        .anyMatch(node -> Nodes.attributes(node).stream()
                                .anyMatch(attribute -> switch (attribute.kind()) {
                                    case CODE, EXPRESSION, FORMULAS, METADATA, LOOKUP_TABLE ->
                                        word.matcher(node.setting(attribute.name()))
                                                .find();
                                    default -> false;
                                }));
    }
}
