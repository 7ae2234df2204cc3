package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.Edges;
import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.designer.ui.Wire;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** Draws a new edge from a port, or carries one end of an edge to another port. */
final class LinkGesture implements Gesture {
    private final GraphCanvas canvas;
    private final Document document;
    private final Diagram diagram;
    private final @Nullable GraphEdge carried;
    private final Graph rest;
    private final PortRef anchor;
    private final Side sought;
    private final Wire wire = new Wire("draft");
    private final Label refusal = Widgets.label("", "refusal");

    /** Dragging from a connected input moves its edge. From a connected output it draws a further edge, unless the edge is selected. */
    LinkGesture(GraphCanvas canvas, Hit.OnPort pressed) {
        this.canvas = canvas;
        this.document = canvas.document();
        this.diagram = canvas.diagram();
        Graph graph = document.graph();
        boolean input = pressed.side() == Side.INPUT;
        carried = (input
                        ? graph.edgeInto(pressed.port())
                        : document.selectedEdge().filter(edge -> edge.from().equals(pressed.port())))
                .orElse(null);
        rest = carried == null ? graph : graph.withoutEdges(List.of(carried.id()));
        anchor = carried == null ? pressed.port() : input ? carried.from() : carried.to();
        sought = carried != null ? pressed.side() : input ? Side.OUTPUT : Side.INPUT;
        diagram.overlay.getChildren().addAll(wire, refusal);
        diagram.markEdge("hidden", carried == null ? null : carried.id());
        diagram.lightPorts(sought, port -> refusal(port).isEmpty());
    }

    @Override
    public void drag(Point2D point) {
        Hit hit = diagram.hit(point);
        Optional<PortRef> target = target(hit);
        String reason = reason(hit).orElse("");
        Point2D loose = target.filter(port -> reason.isEmpty())
                .map(port -> position(port, sought))
                .orElse(point);
        if (sought == Side.INPUT) {
            wire.stretch(position(anchor, Side.OUTPUT), loose);
        } else {
            wire.stretch(loose, position(anchor, Side.INPUT));
        }
        Widgets.state(wire, "refused", !reason.isEmpty());
        Widgets.say(refusal, reason);
        refusal.relocate(point.getX() + 12, point.getY() + 16);
    }

    @Override
    public void clear() {
        diagram.overlay.getChildren().removeAll(wire, refusal);
        diagram.markEdge("hidden", null);
        diagram.lightPorts(sought, port -> false);
    }

    @Override
    public void finish(Point2D point) {
        Hit hit = diagram.hit(point);
        Optional<String> reason = reason(hit);
        PortRef target = target(hit).orElse(null);
        if (reason.isPresent()) {
            canvas.hint(reason.get());
        } else if (target != null) {
            PortRef from = sought == Side.INPUT ? anchor : target;
            PortRef to = sought == Side.INPUT ? target : anchor;
            document.edit(graph ->
                    carried == null ? Edges.connect(graph, from, to) : Edges.reconnect(graph, carried, from, to));
            document.select(Selection.of(to.node()));
        } else if (carried == null && sought == Side.INPUT) {
            canvas.adding().offerAfter(anchor, point);
        }
    }

    /** The body of a node stands for its first free input, or its first output. */
    private Optional<PortRef> target(Hit hit) {
        if (hit instanceof Hit.OnPort on && on.side() == sought) {
            return Optional.of(on.port());
        }
        return node(hit).flatMap(id -> {
            NodeShape shape = document.layout().shape(id);
            return (sought == Side.INPUT
                            ? shape.freeOrFirst(sought)
                            : shape.outputs().stream().findFirst())
                    .map(slot -> new PortRef(id, slot.number()));
        });
    }

    private Optional<String> reason(Hit hit) {
        Optional<PortRef> target = target(hit);
        return target.isPresent()
                ? refusal(target.get())
                : node(hit)
                        .map(id ->
                                Nodes.label(rest, id) + (sought == Side.INPUT ? " takes no input" : " has no output"));
    }

    private Optional<String> node(Hit hit) {
        return hit instanceof Hit.OnPort on
                ? Optional.of(on.port().node())
                : hit instanceof Hit.OnItem item ? rest.node(item.id()).map(GraphNode::id) : Optional.empty();
    }

    private Optional<String> refusal(PortRef port) {
        return sought == Side.INPUT ? Edges.refusal(rest, anchor, port) : Edges.refusal(rest, port, anchor);
    }

    private Point2D position(PortRef port, Side side) {
        NodeShape shape = document.layout().shape(port.node());
        return new Point2D(shape.portX(side), shape.portY(side, port.port()));
    }
}
