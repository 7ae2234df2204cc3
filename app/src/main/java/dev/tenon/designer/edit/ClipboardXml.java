package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.PortRef;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Part of a graph as XML, for the clipboard. */
public final class ClipboardXml {
    /** @param ids the nodes and notes that were added */
    public record Pasted(Graph graph, Set<String> ids) {}

    /** Where the copied paths start, so that they mean the same files in another graph. */
    private static final String FOLDER = "projectFolder";

    private static final Set<Attribute.Kind> NAMING_GLOBALS =
            Set.of(Attribute.Kind.CONNECTION, Attribute.Kind.METADATA, Attribute.Kind.LOOKUP_TABLE);

    private ClipboardXml() {}

    /** These nodes and notes, the edges between them, and the metadata and connections that they name. */
    public static String copy(Graph graph, Set<String> ids, Path projectFolder) {
        CanvasLayout layout = new CanvasLayout(graph);
        Graph part = Graph.empty("clipboard");
        part = part.withRoot(part.root().with(FOLDER, projectFolder.toString()));
        Set<String> named = new HashSet<>(ids);
        for (GraphNode node : graph.nodes()) {
            if (ids.contains(node.id())) {
                part = part.withNode(node);
                named.addAll(node.settings().values());
            }
        }
        for (GraphEdge edge : graph.edges()) {
            if (ids.contains(edge.from().node()) && ids.contains(edge.to().node())) {
                part = part.withEdge(edge);
                named.add(edge.element().setting("metadata"));
            }
        }
        named.remove("");
        for (Element global : graph.globals()) {
            if (named.contains(global.setting("id"))) {
                part = part.withGlobal(global);
            }
        }
        return GraphWriter.write(new CanvasLayout(part).placed(layout.boxes()));
    }

    /**
     * Adds copied XML where it covers nothing, with new ids where they clash.
     *
     * @throws TenonException if the text is not a graph
     */
    public static Pasted paste(Graph graph, String xml, Path projectFolder) {
        Graph copied = GraphReader.read(xml);
        String folder = copied.root().setting(FOLDER);
        Graph part =
                folder.isEmpty() ? copied : FilePaths.rebased(copied, projectFolder.resolve(folder), projectFolder);
        CanvasLayout source = new CanvasLayout(part);
        Map<String, String> ids = new HashMap<>();
        Map<String, String> globals = new HashMap<>();
        Graph result = graph;
        for (Element global : part.globals()) {
            String id = global.setting("id");
            if (!id.isEmpty() && (Notes.isNote(global) || !graph.globals().contains(global))) {
                String fresh = result.freshId(id);
                (Notes.isNote(global) ? ids : globals).put(id, fresh);
                result = result.withGlobal(global.with("id", fresh));
            }
        }
        for (GraphNode node : part.nodes()) {
            String fresh = result.freshId(node.id());
            ids.put(node.id(), fresh);
            Element element = withGlobalsRenamed(node, globals).with("id", fresh);
            result = result.withNode(new GraphNode(element, node.phase()));
        }
        for (GraphEdge edge : part.edges()) {
            Element element = renamed(edge.element(), "metadata", globals).with("id", result.freshId(edge.id()));
            result = result.withEdge(new GraphEdge(element, edge.from(), edge.to())
                    .between(renamed(edge.from(), ids), renamed(edge.to(), ids)));
        }
        Box bounds = source.bounds().orElse(new Box(0, 0, 0, 0));
        Box free = new CanvasLayout(graph).free(bounds);
        Map<String, Box> places = new HashMap<>();
        source.boxes()
                .forEach((id, box) -> places.put(ids.get(id), box.moved(free.x() - bounds.x(), free.y() - bounds.y())));
        return new Pasted(new CanvasLayout(result).placed(places), Set.copyOf(ids.values()));
    }

    /** In a node of an unknown component, any setting may name a global element. */
    private static Element withGlobalsRenamed(GraphNode node, Map<String, String> ids) {
        Collection<String> settings = Nodes.declaration(node).isPresent()
                ? Nodes.attributes(node).stream()
                        .filter(attribute -> NAMING_GLOBALS.contains(attribute.kind()))
                        .map(Attribute::name)
                        .toList()
                : RowSettings.workingSettings(node).keySet().stream()
                        .filter(name -> !name.equals("type"))
                        .toList();
        Element result = node.element();
        for (String setting : settings) {
            result = renamed(result, setting, ids);
        }
        return result;
    }

    private static Element renamed(Element element, String setting, Map<String, String> ids) {
        String fresh = ids.get(element.setting(setting));
        return fresh == null ? element : element.with(setting, fresh);
    }

    private static PortRef renamed(PortRef port, Map<String, String> ids) {
        return new PortRef(ids.getOrDefault(port.node(), port.node()), port.port());
    }
}
