package dev.tenon.designer.edit;

import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Connects ports, and says why two cannot be connected. */
public final class Edges {

    private Edges() {}

    public static Optional<String> refusal(Graph graph, PortRef from, PortRef to) {
        if (from.node().equals(to.node())) {
            return Optional.of("A node cannot feed itself");
        }
        Optional<GraphEdge> taken = graph.edgeInto(to);
        if (taken.isPresent()) {
            return Optional.of("This input already takes rows from "
                    + Nodes.label(graph, taken.get().from().node()));
        }
        if (downstream(graph, to.node()).contains(from.node())) {
            return Optional.of("That would make a loop: " + Nodes.label(graph, to.node()) + " already feeds "
                    + Nodes.label(graph, from.node()));
        }
        int fromPhase = graph.node(from.node()).orElseThrow().phase();
        int toPhase = graph.node(to.node()).orElseThrow().phase();
        return fromPhase > toPhase
                ? Optional.of("Rows cannot go back from phase " + fromPhase + " to phase " + toPhase)
                : Optional.empty();
    }

    /** An output feeds one edge, so a second reader of it gets its rows through a copy node. */
    public static Graph connect(Graph graph, PortRef from, PortRef to) {
        GraphEdge taken = graph.edgeOutOf(from).orElse(null);
        if (taken == null) {
            String id = (from.node() + "_to_" + to.node()).toLowerCase(Locale.ROOT);
            return graph.withEdge(GraphEdge.of(graph.freshId(id), from, to));
        }
        for (String end : List.of(from.node(), taken.to().node())) {
            if (Nodes.has(Declaration.Role.COPY, graph.node(end).orElseThrow())) {
                int port = new CanvasLayout(graph)
                        .shape(end)
                        .firstFree(Side.OUTPUT)
                        .orElseThrow()
                        .number();
                if (refusal(graph, new PortRef(end, port), to).isEmpty()) {
                    return connect(graph, new PortRef(end, port), to);
                }
            }
        }
        Declaration declaration = Catalog.installed().withRole(Declaration.Role.COPY);
        GraphNode copy = Nodes.create(graph, declaration, declaration.title());
        Box source = new CanvasLayout(graph).shape(from.node()).box();
        Graph split =
                splice(Nodes.put(graph, copy, source.right() + CanvasLayout.GAP, source.y()), taken.id(), copy.id());
        Graph joined = makeRoom(connect(split, new PortRef(copy.id(), 1), to), copy.id(), to.node());
        CanvasLayout layout = new CanvasLayout(joined);
        CanvasLayout others = new CanvasLayout(joined.withoutNodes(List.of(copy.id())));
        return layout.placed(
                Map.of(copy.id(), others.free(layout.shape(copy.id()).box())));
    }

    /** Moves an edge to other ports. It keeps its metadata only while it keeps its source. */
    public static Graph reconnect(Graph graph, GraphEdge edge, PortRef from, PortRef to) {
        if (edge.from().equals(from)) {
            return graph.withEdge(edge.between(from, to));
        }
        return connect(Nodes.remove(graph, List.of(), List.of(edge.id())), from, to);
    }

    /** Whether the node has no edges yet, and could stand in the middle of one. */
    public static boolean canSplice(Graph graph, GraphNode node) {
        return graph.edgesInto(node.id()).isEmpty()
                && graph.edgesOutOf(node.id()).isEmpty()
                && Nodes.declaration(node)
                        .filter(known ->
                                !known.inputs().isEmpty() && !known.outputs().isEmpty())
                        .isPresent();
    }

    /** Leads an edge through a node, and moves what follows to the right if the node needs the room. */
    public static Graph splice(Graph graph, String edgeId, String node) {
        GraphEdge edge = graph.edge(edgeId).orElseThrow();
        int phase = graph.node(edge.from().node()).orElseThrow().phase();
        Graph into = graph.withNode(graph.node(node).orElseThrow().inPhase(phase))
                .withEdge(edge.between(edge.from(), new PortRef(node, 0)));
        Graph spliced = connect(into, new PortRef(node, 0), edge.to());
        Graph roomBefore = makeRoom(spliced, edge.from().node(), node);
        Graph roomAround = makeRoom(roomBefore, node, edge.to().node());
        return uncovered(roomAround, node);
    }

    private static Graph uncovered(Graph graph, String node) {
        CanvasLayout layout = new CanvasLayout(graph);
        Box box = layout.shape(node).box();
        CanvasLayout others = new CanvasLayout(Nodes.remove(graph, Set.of(node), List.of()));
        return others.boxes().values().stream().anyMatch(box::overlaps)
                ? layout.placed(Map.of(node, others.free(box)))
                : graph;
    }

    private static Graph makeRoom(Graph graph, String left, String right) {
        CanvasLayout layout = new CanvasLayout(graph);
        double missing = layout.shape(left).box().right()
                + CanvasLayout.GAP
                - 16
                - layout.shape(right).box().x();
        return missing > 0 ? layout.moved(downstream(graph, right), CanvasLayout.snapped(missing), 0) : graph;
    }

    /** The node and all that it feeds. */
    public static Set<String> downstream(Graph graph, String node) {
        Set<String> found = new LinkedHashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(node));
        for (String id = open.poll(); id != null; id = open.poll()) {
            if (found.add(id)) {
                graph.edgesOutOf(id).forEach(edge -> open.add(edge.to().node()));
            }
        }
        return found;
    }

    /** Each node after those that feed it. Nodes on or behind a loop come last. */
    public static List<GraphNode> sourcesFirst(Graph graph) {
        Map<String, Integer> waiting = new HashMap<>();
        List<GraphNode> order = new ArrayList<>();
        for (GraphNode node : graph.nodes()) {
            waiting.put(node.id(), graph.edgesInto(node.id()).size());
            if (graph.edgesInto(node.id()).isEmpty()) {
                order.add(node);
            }
        }
        for (int next = 0; next < order.size(); next++) {
            for (GraphEdge edge : graph.edgesOutOf(order.get(next).id())) {
                if (waiting.merge(edge.to().node(), -1, Integer::sum) == 0) {
                    order.add(graph.node(edge.to().node()).orElseThrow());
                }
            }
        }
        graph.nodes().stream()
                .filter(node -> waiting.getOrDefault(node.id(), 0) > 0)
                .forEach(order::add);
        return order;
    }
}
