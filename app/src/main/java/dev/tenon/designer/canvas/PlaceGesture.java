package dev.tenon.designer.canvas;

import dev.tenon.component.Declaration;
import dev.tenon.designer.edit.CanvasLayout;
import dev.tenon.designer.edit.Edges;
import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import java.util.Optional;
import javafx.geometry.Point2D;

/** Carries a component from the palette to the canvas, or onto an edge to splice it in. Points are in the scene. */
public final class PlaceGesture {
    private final GraphCanvas canvas;
    private final GraphNode node;
    private final NodeView ghost;

    public PlaceGesture(GraphCanvas canvas, Declaration declaration) {
        this.canvas = canvas;
        Graph graph = canvas.document().graph();
        node = Nodes.create(graph, declaration, NodeAdder.nameFor(declaration));
        ghost = Widgets.styled(new NodeView(node, new CanvasLayout(graph.withNode(node)).shape(node.id())), "ghost");
        ghost.setId(null);
        ghost.show(node);
        ghost.suit(canvas.diagram().detail());
        canvas.diagram().overlay.getChildren().add(ghost);
    }

    public void drag(double sceneX, double sceneY) {
        Point2D point = canvas.viewport().fromScene(sceneX, sceneY);
        Point2D corner = corner(point);
        ghost.moveTo(ghost.shape()
                .moved(
                        corner.getX() - ghost.shape().box().x(),
                        corner.getY() - ghost.shape().box().y()));
        canvas.diagram().markEdge("target", crossed(point).orElse(null));
    }

    public void clear() {
        canvas.diagram().overlay.getChildren().remove(ghost);
        canvas.diagram().markEdge("target", null);
    }

    public void finish(double sceneX, double sceneY) {
        clear();
        Point2D point = canvas.viewport().fromScene(sceneX, sceneY);
        if (canvas.viewport().visible().contains(point.getX(), point.getY())) {
            Point2D corner = corner(point);
            Optional<String> edge = crossed(point);
            canvas.adding()
                    .add(
                            node,
                            graph -> edge.isPresent()
                                    ? Edges.splice(
                                            Nodes.put(graph, node, corner.getX(), corner.getY()), edge.get(), node.id())
                                    : Nodes.add(graph, node, corner.getX(), corner.getY()));
        }
    }

    private Point2D corner(Point2D point) {
        return new Point2D(
                CanvasLayout.snapped(point.getX() - ghost.shape().box().width() / 2),
                CanvasLayout.snapped(point.getY() - NodeShape.HEADER / 2));
    }

    private Optional<String> crossed(Point2D point) {
        return Edges.canSplice(canvas.document().graph(), node)
                ? canvas.diagram().edgeAt(point, 16).map(GraphEdge::id)
                : Optional.empty();
    }
}
