package dev.tenon.designer.edit;

import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** For each node, a number that changes whenever an edit could change the node's rows. Layout does not count. */
public final class Signatures {
    private Signatures() {}

    public static Map<String, Long> of(Graph graph) {
        long shared = 0;
        Map<String, Element> metadata = new HashMap<>();
        for (Element global : graph.globals()) {
            if (global.name().equals("Metadata")) {
                metadata.put(global.setting("id"), global);
            } else if (!Notes.isNote(global)) {
                shared = mix(shared, global.hashCode());
            }
        }
        Map<String, Long> signatures = new HashMap<>();
        for (GraphNode node : Links.sourcesFirst(graph)) {
            long signature = mix(shared, node.phase());
            for (Map.Entry<String, String> setting : node.settings().entrySet()) {
                if (!setting.getKey().startsWith("gui")) {
                    signature +=
                            mix(setting.getKey().hashCode(), setting.getValue().hashCode());
                }
            }
            for (GraphEdge edge : graph.edgesInto(node.id())) {
                long source = signatures.getOrDefault(edge.from().node(), 0L);
                signature += mix(mix(source, edge.from().hashCode()), edge.to().port());
            }
            for (GraphEdge edge : graph.edgesOutOf(node.id())) {
                if (edge.metadata() != null) {
                    signature += mix(
                            Objects.hash(edge.metadata(), metadata.get(edge.metadata())),
                            edge.from().port());
                }
            }
            signatures.put(node.id(), signature);
        }
        return signatures;
    }

    private static long mix(long first, long second) {
        long mixed = (first * 0x9E3779B97F4A7C15L + second + 1) * 0xBF58476D1CE4E5B9L;
        return mixed ^ (mixed >>> 31);
    }
}
