package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.Box;
import dev.tenon.designer.edit.CanvasLayout;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.ui.Widgets;
import java.util.HashSet;
import java.util.Set;
import javafx.geometry.Point2D;
import javafx.scene.shape.Rectangle;

/** Selects the nodes that a rubber band touches, and the notes that it holds whole. */
final class BandGesture implements Gesture {
    private final Document document;
    private final Diagram diagram;
    private final Point2D start;
    private final Rectangle band = Widgets.styled(new Rectangle(), "band");

    BandGesture(Document document, Diagram diagram, Point2D start) {
        this.document = document;
        this.diagram = diagram;
        this.start = start;
        diagram.overlay.getChildren().add(band);
    }

    @Override
    public void drag(Point2D point) {
        Box box = box(point);
        band.setX(box.x());
        band.setY(box.y());
        band.setWidth(box.width());
        band.setHeight(box.height());
        diagram.showSelection(chosen(box));
    }

    @Override
    public void clear() {
        diagram.overlay.getChildren().remove(band);
        diagram.showSelection(document.selection().items());
    }

    @Override
    public void finish(Point2D point) {
        document.select(Selection.of(chosen(box(point))));
    }

    private Box box(Point2D point) {
        return Box.between(start.getX(), start.getY(), point.getX(), point.getY());
    }

    private Set<String> chosen(Box area) {
        Set<String> chosen = new HashSet<>(document.selection().items());
        CanvasLayout layout = document.layout();
        layout.boxes().forEach((id, box) -> {
            if (layout.notes().containsKey(id) ? area.union(box).equals(area) : area.overlaps(box)) {
                chosen.add(id);
            }
        });
        return chosen;
    }
}
