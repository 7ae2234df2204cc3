package dev.tenon.graph;

import dev.tenon.data.Names;
import dev.tenon.data.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The usable nodes and edges of a document by id, and a fault for each one that was left out. */
final class GraphIndex {
    final Map<String, GraphNode> nodesById = new LinkedHashMap<>();
    final Map<String, GraphEdge> edgesById = new LinkedHashMap<>();
    final List<GraphNode> nodes;
    final List<GraphEdge> edges;
    final List<GraphFault> faults = new ArrayList<>();
    final Map<String, List<GraphEdge>> into = new HashMap<>();
    final Map<String, List<GraphEdge>> outOf = new HashMap<>();

    GraphIndex(Element root) {
        List<Element> edgeElements = new ArrayList<>();
        for (Element phase : root.children("Phase")) {
            OptionalInt number = numberOf(phase);
            if (number.isEmpty()) {
                fault(phase, null, "the phase number " + Values.quoted(phase.setting("number")) + " is not an integer");
            }
            for (Element node : phase.children("Node")) {
                addNode(node, number.orElse(0));
            }
            edgeElements.addAll(phase.children("Edge"));
        }
        for (Element edge : edgeElements) {
            addEdge(edge);
        }
        for (Element stray : root.children()) {
            if (stray.name().equals("Node") || stray.name().equals("Edge")) {
                fault(stray, null, "this " + stray.name() + " must be inside a Phase");
            }
        }
        nodes = List.copyOf(nodesById.values());
        edges = List.copyOf(edgesById.values());
    }

    static OptionalInt numberOf(Element phase) {
        String number = phase.setting("number").trim();
        try {
            return OptionalInt.of(number.isEmpty() ? 0 : Integer.parseInt(number));
        } catch (NumberFormatException notANumber) {
            return OptionalInt.empty();
        }
    }

    private void addNode(Element element, int phase) {
        GraphNode node = new GraphNode(element, phase);
        if (node.id().isBlank()) {
            fault(element, null, "this node has no id");
        } else if (node.type().isBlank()) {
            fault(element, node.id(), "this node has no type");
        } else if (nodesById.putIfAbsent(node.id(), node) != null) {
            fault(element, node.id(), "an earlier node has the same id");
        }
    }

    private void addEdge(Element element) {
        String id = element.setting("id");
        if (id.isBlank()) {
            fault(element, null, "this edge has no id");
            return;
        }
        PortRef from = end(element, "fromNode");
        PortRef to = end(element, "toNode");
        if (from == null || to == null) {
            return;
        }
        GraphEdge edge = new GraphEdge(element, from, to);
        if (edgesById.putIfAbsent(id, edge) != null) {
            fault(element, null, "an earlier edge has the id " + Values.quoted(id));
            return;
        }
        outOf.computeIfAbsent(from.node(), node -> new ArrayList<>()).add(edge);
        into.computeIfAbsent(to.node(), node -> new ArrayList<>()).add(edge);
    }

    private @Nullable PortRef end(Element edge, String setting) {
        String text = edge.setting(setting);
        PortRef end = PortRef.parse(text).orElse(null);
        if (end != null && nodesById.containsKey(end.node())) {
            return end;
        }
        String reason = end == null
                ? "must be a node and a port, as in \"JOIN:0\""
                : "names no node" + (faults.size() < 20 ? Names.didYouMean(end.node(), nodesById.keySet()) : "");
        fault(edge, null, "edge " + edge.setting("id") + ": " + setting + "=" + Values.quoted(text) + " " + reason);
        return null;
    }

    private void fault(Element element, @Nullable String node, String message) {
        faults.add(new GraphFault(element.line(), node, message));
    }
}
