package dev.tenon.designer.canvas;

import static java.util.Objects.requireNonNull;

import dev.tenon.designer.edit.Box;
import dev.tenon.designer.edit.CanvasLayout;
import dev.tenon.designer.edit.Edges;
import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.model.Document;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.language.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** Moves the selection on the grid. A node with no edges that is let go on an edge is spliced into it. */
final class MoveGesture implements Gesture {
    private final Document document;
    private final Diagram diagram;
    private final Set<String> items;
    private final String held;
    private final Box box;
    private final Point2D start;
    private final List<Double> levels = new ArrayList<>();

    /** The offset for which the edges were last routed. Many mouse events snap to the same one. */
    private @Nullable Point2D routed;

    MoveGesture(Document document, Diagram diagram, String held, Point2D start) {
        this.document = document;
        this.diagram = diagram;
        this.items = document.selection().items();
        this.held = held;
        this.box = requireNonNull(document.layout().boxes().get(held));
        this.start = start;
        document.graph().edgesInto(held).forEach(edge -> addLevel(edge.from().node(), -drop(edge)));
        document.graph().edgesOutOf(held).forEach(edge -> addLevel(edge.to().node(), drop(edge)));
    }

    @Override
    public void drag(Point2D point) {
        Point2D offset = offset(point);
        diagram.shift(items, offset.getX(), offset.getY());
        // Edges do not give way to a node that could be dropped on them.
        if (canSplice()) {
            diagram.markEdge("target", crossed(offset).orElse(null));
        } else if (!offset.equals(routed)) {
            routed = offset;
            diagram.reroute(items, offset.getX(), offset.getY());
        }
    }

    @Override
    public void clear() {
        diagram.markEdge("target", null);
        diagram.shift(items, 0, 0);
        diagram.restoreEdges();
    }

    @Override
    public void finish(Point2D point) {
        Point2D offset = offset(point);
        Graph moved = document.layout().moved(items, offset.getX(), offset.getY());
        Optional<String> edge = canSplice() ? crossed(offset) : Optional.empty();
        document.edit(graph -> edge.map(id -> Edges.splice(moved, id, held)).orElse(moved));
    }

    /** Snaps to the grid, or to a height at which one of the node's edges runs level. */
    private Point2D offset(Point2D point) {
        double dy = point.getY() - start.getY();
        return new Point2D(
                CanvasLayout.snapped(box.x() + point.getX() - start.getX()) - box.x(),
                levels.stream()
                        .filter(level -> Math.abs(level - dy) < CanvasLayout.GRID)
                        .findFirst()
                        .orElse(CanvasLayout.snapped(box.y() + dy) - box.y()));
    }

    private void addLevel(String neighbour, double offset) {
        if (!items.contains(neighbour)) {
            levels.add(offset);
        }
    }

    private double drop(GraphEdge edge) {
        CanvasLayout layout = document.layout();
        return layout.shape(edge.to().node()).portY(Side.INPUT, edge.to().port())
                - layout.shape(edge.from().node())
                        .portY(Side.OUTPUT, edge.from().port());
    }

    private boolean canSplice() {
        return items.size() == 1
                && document.graph()
                        .node(held)
                        .filter(node -> Edges.canSplice(document.graph(), node))
                        .isPresent();
    }

    private Optional<String> crossed(Point2D offset) {
        return diagram.edgeAt(offset.add(box.centerX(), box.y() + NodeShape.HEADER / 2), 20)
                .map(GraphEdge::id);
    }
}
