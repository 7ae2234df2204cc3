package dev.tenon.designer.edit;

import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.plan.Subgraph;
import java.util.HashMap;
import java.util.Map;

/** For each node, a number that changes whenever an edit could change the node's rows. Layout does not count. */
public final class NodeSignatures {
    private NodeSignatures() {}

    public static Map<String, Long> of(Graph graph) {
        return of(graph, "");
    }

    /** The signature for a node of a plan. One in a subgraph has that of its calling node, and one in a caller changes with any edit. */
    public static long ofPlanned(Map<String, Long> signatures, String node) {
        Long own = signatures.getOrDefault(node, signatures.get(node.split(Subgraph.SEPARATOR, -1)[0]));
        return own != null
                ? own
                : signatures.values().stream().mapToLong(Long::longValue).sum();
    }

    /** @param outside a text that changes with whatever else decides the rows of all nodes */
    public static Map<String, Long> of(Graph graph, String outside) {
        long shared = hash(outside);
        Map<String, Long> metadata = new HashMap<>();
        for (Element global : graph.globals()) {
            if (global.name().equals("Metadata")) {
                metadata.put(global.setting("id"), hash(global));
            } else if (!Notes.isNote(global)) {
                shared = mix(shared, hash(global));
            }
        }
        Map<String, Long> signatures = new HashMap<>();
        for (GraphNode node : Edges.sourcesFirst(graph)) {
            long signature = mix(shared, node.phase());
            for (Map.Entry<String, String> setting : node.settings().entrySet()) {
                if (!setting.getKey().startsWith("gui")) {
                    signature += mix(hash(setting.getKey()), hash(setting.getValue()));
                }
            }
            for (GraphEdge edge : graph.edgesInto(node.id())) {
                long source = signatures.getOrDefault(edge.from().node(), 0L);
                signature += mix(
                        mix(mix(source, hash(edge.from().node())), edge.from().port()),
                        edge.to().port());
            }
            for (GraphEdge edge : graph.edgesOutOf(node.id())) {
                if (edge.metadata() != null) {
                    signature += mix(
                            mix(hash(edge.metadata()), metadata.getOrDefault(edge.metadata(), 0L)),
                            edge.from().port());
                }
            }
            signatures.put(node.id(), signature);
        }
        return signatures;
    }

    private static long hash(Element element) {
        long hash = hash(element.name());
        for (Map.Entry<String, String> attribute : element.attributes().entrySet()) {
            hash = mix(mix(hash, hash(attribute.getKey())), hash(attribute.getValue()));
        }
        for (Element child : element.children()) {
            hash = mix(hash, hash(child));
        }
        return mix(hash, hash(element.text()));
    }

    /** {@link String#hashCode} will not do: it is the same for texts as close as "Aa" and "BB". */
    public static long hash(String text) {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return hash;
    }

    private static long mix(long first, long second) {
        long mixed = (first * 0x9E3779B97F4A7C15L + second + 1) * 0xBF58476D1CE4E5B9L;
        return mixed ^ (mixed >>> 31);
    }
}
