package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.Box;
import dev.tenon.designer.edit.CanvasLayout;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.Selection;
import dev.tenon.graph.GraphEdge;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyEvent;

/** Arrows go from node to node, with Shift they move the selection, and with Alt they go through a node's edges. */
final class CanvasKeys {
    private final GraphCanvas canvas;
    private final Document document;

    CanvasKeys(GraphCanvas canvas) {
        this.canvas = canvas;
        this.document = canvas.document();
        canvas.addEventHandler(KeyEvent.KEY_PRESSED, this::pressed);
    }

    private void pressed(KeyEvent event) {
        if (!canvas.equals(event.getTarget())) {
            return;
        }
        switch (event.getCode()) {
            case LEFT -> arrow(event, new Point2D(-1, 0));
            case RIGHT -> arrow(event, new Point2D(1, 0));
            case UP -> arrow(event, new Point2D(0, -1));
            case DOWN -> arrow(event, new Point2D(0, 1));
            case ENTER -> canvas.host().editSelection();
            case BACK_SPACE -> canvas.editing().delete();
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void arrow(KeyEvent event, Point2D direction) {
        if (event.isShiftDown()) {
            Point2D step = direction.multiply(CanvasLayout.GRID);
            document.type(
                    this, graph -> document.layout().moved(document.selection().items(), step.getX(), step.getY()));
            return;
        }
        GraphEdge edge = document.selectedEdge().orElse(null);
        if (edge != null && direction.getX() != 0) {
            document.select(Selection.of((direction.getX() < 0 ? edge.from() : edge.to()).node()));
        } else if (edge != null) {
            stepThroughEdges(edge, (int) direction.getY());
        } else if (event.isAltDown()) {
            document.selectedNode()
                    .flatMap(node -> (direction.getX() < 0
                                    ? document.graph().edgesInto(node.id())
                                    : document.graph().edgesOutOf(node.id()))
                            .stream().findFirst())
                    .ifPresent(first -> document.select(Selection.ofEdge(first.id())));
        } else {
            nearest(direction).ifPresent(id -> document.select(Selection.of(id)));
        }
        canvas.revealSelection();
    }

    private void stepThroughEdges(GraphEdge edge, int step) {
        List<GraphEdge> edges = document.graph().edges();
        document.select(Selection.ofEdge(edges.get(Math.floorMod(edges.indexOf(edge) + step, edges.size()))
                .id()));
    }

    private Optional<String> nearest(Point2D direction) {
        Map<String, Box> boxes = document.layout().boxes();
        Box from = document.selection().items().stream()
                .findFirst()
                .map(boxes::get)
                .orElse(null);
        if (from == null) {
            return boxes.keySet().stream().findFirst();
        }
        Map<String, Double> costs = new HashMap<>();
        boxes.forEach((id, box) -> {
            Point2D way = new Point2D(box.centerX() - from.centerX(), box.centerY() - from.centerY());
            double ahead = way.dotProduct(direction);
            if (ahead > CanvasLayout.GRID) {
                costs.put(
                        id, ahead + 2 * way.subtract(direction.multiply(ahead)).magnitude());
            }
        });
        return costs.entrySet().stream().min(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }
}
