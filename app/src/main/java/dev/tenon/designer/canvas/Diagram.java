package dev.tenon.designer.canvas;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Catalog;
import dev.tenon.component.Component;
import dev.tenon.data.TenonException;
import dev.tenon.designer.edit.Box;
import dev.tenon.designer.edit.CanvasLayout;
import dev.tenon.designer.edit.EdgeRoutes;
import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.edit.Notes;
import dev.tenon.designer.edit.Route;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import dev.tenon.plan.Problem;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** Keeps a view for each node, edge and note of a graph, and finds them by position. */
final class Diagram extends Group {
    private static final double PORT_REACH = 11;
    private static final double CORNER = 16;

    /** What gestures draw above the graph. */
    final Group overlay = layer();

    private final OpenGraph open;
    private final Document document;
    private final Group noteLayer = layer();
    private final Group wireLayer = layer();
    private final Group nodeLayer = layer();
    private final Group countLayer = new Group();
    private final Map<String, NodeView> nodes = new LinkedHashMap<>();
    private final Map<String, EdgeView> edges = new HashMap<>();
    private final Map<String, Label> notes = new HashMap<>();

    private final EdgeRoutes routes = new EdgeRoutes();
    private final PortCounts portCounts;
    private Detail detail = Detail.FULL;
    private EdgeRoutes.@Nullable Drag drag;
    private Set<String> rerouted = Set.of();

    Diagram(OpenGraph open) {
        this.open = open;
        this.document = open.document;
        this.portCounts = new PortCounts(open, node -> view(node).shape());
        setManaged(false);
        setAutoSizeChildren(false);
        overlay.setAutoSizeChildren(true);
        overlay.setMouseTransparent(true);
        getChildren().addAll(noteLayer, wireLayer, nodeLayer, portCounts, countLayer, overlay);
        document.changed.listen(this::redraw);
        document.selected.listen(this::showSelection);
        open.checker.checked.listen(this::showChecks);
        open.runner.progressed.listen(this::showProgress);
        open.runner.changed.listen(this::showProgress);
        open.previewer.changed.listen(this::showProgress);
        open.tracer.changed.listen(this::showProgress);
        redraw();
    }

    /** Draws the graph as the document has it, which also puts back whatever a gesture has moved. */
    void redraw() {
        CanvasLayout layout = document.layout();
        Graph graph = layout.graph();
        retain(
                nodes,
                id -> graph.node(id)
                        .filter(node -> view(id).suits(node, layout.shape(id)))
                        .isPresent(),
                nodeLayer.getChildren()::remove);
        retain(notes, layout.notes()::containsKey, noteLayer.getChildren()::remove);
        retain(edges, id -> graph.edge(id).isPresent(), view -> {
            wireLayer.getChildren().remove(view.wire);
            countLayer.getChildren().remove(view.count);
        });
        for (GraphNode node : graph.nodes()) {
            NodeView view = nodes.computeIfAbsent(node.id(), id -> addNode(node));
            view.moveTo(layout.shape(node.id()));
            view.show(node);
        }
        routes.follow(layout);
        restoreEdges();
        for (Element note : Notes.of(graph)) {
            Label label = notes.computeIfAbsent(note.setting("id"), id -> added(noteLayer, Widgets.label("", "note")));
            label.setText(Notes.shownText(note));
        }
        layout.notes().forEach(this::placeNote);
        showSelection();
        showProgress();
    }

    /** Draws items away from where the graph has them. The edges stay as they are. */
    void shift(Set<String> ids, double dx, double dy) {
        CanvasLayout layout = document.layout();
        for (String id : ids) {
            Box note = layout.notes().get(id);
            if (note != null) {
                placeNote(id, note.moved(dx, dy));
            } else if (nodes.containsKey(id)) {
                view(id).moveTo(layout.shape(id).moved(dx, dy));
            }
        }
        portCounts.followNodes();
    }

    /** Draws the edges as they run when these items are {@linkplain #shift shifted}. Only those that change are touched. */
    void reroute(Set<String> ids, double dx, double dy) {
        if (drag == null) {
            drag = routes.drag(ids);
        }
        Map<String, Route> changed = drag.at(dx, dy);
        rerouted.stream().filter(id -> !changed.containsKey(id)).forEach(id -> draw(id, routes.of(id), 0, 0));
        changed.forEach((id, route) -> draw(id, route, 0, 0));
        drag.carried().forEach(id -> draw(id, routes.of(id), dx, dy));
        rerouted = changed.keySet();
    }

    /** Draws the edges as the graph has them. */
    void restoreEdges() {
        drag = null;
        rerouted = Set.of();
        document.graph().edges().forEach(edge -> draw(edge.id(), routes.of(edge.id()), 0, 0));
    }

    void suit(Detail now) {
        if (!now.equals(detail)) {
            detail = now;
            nodes.values().forEach(view -> view.suit(now));
            edges.values().forEach(view -> view.suit(now));
            portCounts.suit(now);
        }
    }

    /** The box around the nodes, the notes and the edges. */
    Optional<Box> extent() {
        return document.layout().bounds().map(routes::around);
    }

    /** Whether the pointer is on a node. */
    boolean isPointedAt() {
        return nodeLayer.isHover();
    }

    Detail detail() {
        return detail;
    }

    void placeNote(String id, Box box) {
        requireNonNull(notes.get(id)).resizeRelocate(box.x(), box.y(), box.width(), box.height());
    }

    /** Gives one edge, or none, a state such as {@code hidden}. */
    void markEdge(String pseudoClass, @Nullable String edge) {
        edges.forEach((id, view) -> view.state(pseudoClass, id.equals(edge)));
    }

    void lightPorts(Side side, Predicate<PortRef> valid) {
        nodes.forEach((id, view) -> view.light(side, port -> valid.test(new PortRef(id, port))));
    }

    void showSelection(Set<String> items) {
        nodes.forEach((id, view) -> Widgets.state(view, "selected", items.contains(id)));
        notes.forEach((id, view) -> Widgets.state(view, "selected", items.contains(id)));
    }

    Hit hit(Point2D point) {
        CanvasLayout layout = document.layout();
        Hit found = new Hit.OnNothing();
        for (Map.Entry<String, NodeShape> node : layout.shapes().entrySet()) {
            NodeShape shape = node.getValue();
            if (shape.box().grown(PORT_REACH).contains(point.getX(), point.getY())) {
                Hit body = shape.box().contains(point.getX(), point.getY()) ? new Hit.OnItem(node.getKey()) : found;
                found = portAt(node.getKey(), shape, point).orElse(body);
            }
        }
        if (!(found instanceof Hit.OnNothing)) {
            return found;
        }
        Optional<Hit> beside = portCounts
                .at(point)
                .<Hit>map(port -> new Hit.OnPort(Side.OUTPUT, port))
                .or(() -> nameAt(point));
        if (beside.isPresent()) {
            return beside.get();
        }
        for (Map.Entry<String, Box> note : layout.notes().entrySet()) {
            Box box = note.getValue();
            if (box.contains(point.getX(), point.getY())) {
                boolean corner = point.getX() > box.right() - CORNER && point.getY() > box.bottom() - CORNER;
                found = corner ? new Hit.OnCorner(note.getKey()) : new Hit.OnItem(note.getKey());
            }
        }
        return edgeAt(point, 7 * detail.enlargement()).<Hit>map(Hit.OnEdge::new).orElse(found);
    }

    Optional<GraphEdge> edgeAt(Point2D point, double reach) {
        return document.graph().edges().stream()
                .filter(edge -> requireNonNull(edges.get(edge.id())).isAt(point, reach))
                .findFirst();
    }

    private Optional<Hit> nameAt(Point2D point) {
        return nodes.entrySet().stream()
                .filter(node -> node.getValue().hasNameBelowAt(point))
                .<Hit>map(node -> new Hit.OnItem(node.getKey()))
                .findFirst();
    }

    private static Optional<Hit> portAt(String node, NodeShape shape, Point2D point) {
        for (Side side : Side.values()) {
            for (NodeShape.Slot slot : shape.slots(side)) {
                if (point.distance(shape.portX(side), shape.portY(side, slot.number())) <= PORT_REACH) {
                    return Optional.of(new Hit.OnPort(side, new PortRef(node, slot.number())));
                }
            }
        }
        return Optional.empty();
    }

    private NodeView addNode(GraphNode node) {
        NodeView view = added(nodeLayer, new NodeView(node, document.layout().shape(node.id())));
        view.show(node);
        view.suit(detail);
        view.show(summary(node), open.checker.problems(node.id()), document.graph());
        return view;
    }

    private void draw(String edge, Route route, double dx, double dy) {
        edges.computeIfAbsent(edge, this::addEdge).follow(route, dx, dy);
    }

    private EdgeView addEdge(String id) {
        EdgeView view = new EdgeView(id);
        view.suit(detail);
        wireLayer.getChildren().add(view.wire);
        countLayer.getChildren().add(view.count);
        return view;
    }

    private void showSelection() {
        showSelection(document.selection().items());
        markEdge("selected", document.selection().edge());
    }

    private void showChecks() {
        Map<String, List<Problem>> problems =
                open.checker.problems().stream().collect(Collectors.groupingBy(Problem::node));
        document.graph()
                .nodes()
                .forEach(node -> Optional.ofNullable(nodes.get(node.id()))
                        .ifPresent(view -> view.show(
                                summary(node), problems.getOrDefault(node.id(), List.of()), document.graph())));
    }

    private void showProgress() {
        edges.forEach((id, view) -> view.show(document.graph()
                .edge(id)
                .flatMap(edge -> open.tracer.count(edge).or(() -> open.results.count(edge)))
                .orElse(null)));
        nodes.forEach((id, view) -> {
            view.show(open.runner.state(id).orElse(null));
            Widgets.state(view, "exit", open.tracer.exitAt(id).isPresent());
        });
        portCounts.refresh(nodes.keySet());
    }

    private String summary(GraphNode node) {
        Component component = Catalog.installed().find(node.type()).orElse(null);
        if (component == null) {
            return "unknown: " + node.type();
        }
        try {
            return open.checker
                    .plan()
                    .map(plan -> component.summary(Catalog.installed().settings(node, plan.project())))
                    .filter(line -> !line.isBlank())
                    .orElse(component.declaration().title());
        } catch (TenonException listedAsAProblem) {
            return component.declaration().title();
        }
    }

    private NodeView view(String node) {
        return requireNonNull(nodes.get(node));
    }

    private static <T> void retain(Map<String, T> views, Predicate<String> kept, Consumer<T> removal) {
        views.keySet().stream()
                .filter(kept.negate())
                .toList()
                .forEach(id -> removal.accept(requireNonNull(views.remove(id))));
    }

    private static <T extends Node> T added(Group layer, T view) {
        layer.getChildren().add(view);
        return view;
    }

    private static Group layer() {
        Group layer = new Group();
        layer.setAutoSizeChildren(false);
        return layer;
    }
}
