package dev.tenon.designer.edit;

import static java.util.Objects.requireNonNull;

import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Where everything in a graph is drawn. A node with no saved position stands to the right of its sources. */
public final class CanvasLayout {
    public static final int GRID = 8;
    public static final double GAP = 104;

    /** CloverETL draws smaller nodes, so its positions are spread out by this much. */
    private static final double CLOVER_SPREAD = 1.4;

    private static final double FARTHEST = 1e6;

    private final Graph graph;
    private final double spread;
    private final Map<String, NodeShape> shapes = new LinkedHashMap<>();
    private final Map<String, Box> notes = new LinkedHashMap<>();

    public CanvasLayout(Graph graph) {
        this(graph, Map.of());
    }

    /** @param ports by the id of each node that calls a subgraph, as far as they are known */
    public CanvasLayout(Graph graph, Map<String, Subgraphs.Ports> ports) {
        this.graph = graph;
        this.spread = graph.root().setting("guiVersion").isEmpty() ? 1 : CLOVER_SPREAD;
        Map<String, Integer> depths = new HashMap<>();
        for (GraphNode node : Edges.sourcesFirst(graph)) {
            depths.put(
                    node.id(),
                    graph.edgesInto(node.id()).stream()
                            .mapToInt(edge -> depths.getOrDefault(edge.from().node(), 0) + 1)
                            .max()
                            .orElse(0));
        }
        Map<Integer, Double> filled = new HashMap<>();
        for (GraphNode node : graph.nodes()) {
            int depth = depths.getOrDefault(node.id(), 0);
            double x = read(node.element(), "guiX", 40 + depth * 304.0);
            double y = read(node.element(), "guiY", filled.getOrDefault(depth, 40.0));
            Subgraphs.Ports known = ports.get(node.id());
            NodeShape shape = known == null ? NodeShape.of(graph, node, x, y) : NodeShape.of(graph, node, known, x, y);
            filled.merge(depth, shape.box().bottom() + 48, Math::max);
            shapes.put(node.id(), shape);
        }
        for (Element note : Notes.of(graph)) {
            notes.put(
                    note.setting("id"),
                    new Box(
                            read(note, "x", 0),
                            read(note, "y", 0),
                            Math.max(Notes.SMALLEST, read(note, "width", 240)),
                            Math.max(Notes.SMALLEST, read(note, "height", 96))));
        }
    }

    public static double snapped(double coordinate) {
        return Math.rint(coordinate / GRID) * GRID;
    }

    public Graph graph() {
        return graph;
    }

    public Map<String, NodeShape> shapes() {
        return Collections.unmodifiableMap(shapes);
    }

    public NodeShape shape(String node) {
        return requireNonNull(shapes.get(node), node);
    }

    /** The boxes of the notes and nodes, by id. */
    public Map<String, Box> boxes() {
        Map<String, Box> boxes = new LinkedHashMap<>(notes);
        shapes.forEach((id, shape) -> boxes.put(id, shape.box()));
        return boxes;
    }

    public Map<String, Box> notes() {
        return Collections.unmodifiableMap(notes);
    }

    public Optional<Box> bounds() {
        return boxes().values().stream().reduce(Box::union);
    }

    /** The wanted box, moved down until it covers no node. */
    public Box free(Box wanted) {
        Box box = wanted;
        while (covers(box.grown(16))) {
            box = box.moved(0, 4 * GRID);
        }
        return box;
    }

    /** The graph with these nodes and notes in new boxes. */
    public Graph placed(Map<String, Box> places) {
        return graph.mapNodes(node -> {
                    Box box = places.get(node.id());
                    return box == null
                            ? node
                            : node.with("guiX", written(box.x())).with("guiY", written(box.y()));
                })
                .mapGlobals(global -> {
                    Box box = Notes.isNote(global) ? places.get(global.setting("id")) : null;
                    return box == null
                            ? global
                            : global.with("x", written(box.x()))
                                    .with("y", written(box.y()))
                                    .with("width", written(box.width()))
                                    .with("height", written(box.height()));
                });
    }

    public Graph moved(Collection<String> ids, double dx, double dy) {
        return changed(ids, box -> box.moved(dx, dy));
    }

    /** Puts the items in one column. */
    public Graph alignedLeft(Collection<String> ids) {
        double left = chosen(ids).values().stream().mapToDouble(Box::x).min().orElse(0);
        return changed(ids, box -> box.moved(left - box.x(), 0));
    }

    /** Puts the items in one row. */
    public Graph alignedTop(Collection<String> ids) {
        double top = chosen(ids).values().stream().mapToDouble(Box::y).min().orElse(0);
        return changed(ids, box -> box.moved(0, top - box.y()));
    }

    private Graph changed(Collection<String> ids, UnaryOperator<Box> change) {
        Map<String, Box> places = chosen(ids);
        places.replaceAll((id, box) -> change.apply(box));
        return placed(places);
    }

    private Map<String, Box> chosen(Collection<String> ids) {
        Map<String, Box> places = boxes();
        places.keySet().retainAll(ids);
        return places;
    }

    private boolean covers(Box box) {
        return shapes.values().stream().anyMatch(shape -> shape.box().overlaps(box));
    }

    private double read(Element element, String setting, double absent) {
        try {
            double value = Double.parseDouble(element.setting(setting));
            return Math.abs(value) < FARTHEST ? Math.rint(value * spread) : absent;
        } catch (NumberFormatException notPlaced) {
            return absent;
        }
    }

    private String written(double coordinate) {
        return Long.toString(Math.round(coordinate / spread));
    }
}
