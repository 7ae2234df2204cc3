package dev.tenon.designer.canvas;

import static java.util.Objects.requireNonNull;

import dev.tenon.designer.edit.Box;
import dev.tenon.designer.edit.CanvasLayout;
import dev.tenon.designer.edit.Notes;
import dev.tenon.designer.model.Document;
import java.util.Map;
import javafx.geometry.Point2D;

/** Drags the lower right corner of a note. */
record ResizeGesture(Document document, Diagram diagram, String note) implements Gesture {
    @Override
    public void drag(Point2D point) {
        diagram.placeNote(note, reaching(point));
    }

    @Override
    public void clear() {
        diagram.redraw();
    }

    @Override
    public void finish(Point2D point) {
        document.edit(graph -> document.layout().placed(Map.of(note, reaching(point))));
    }

    private Box reaching(Point2D point) {
        Box box = requireNonNull(document.layout().notes().get(note));
        return new Box(
                box.x(),
                box.y(),
                Math.max(Notes.SMALLEST, CanvasLayout.snapped(point.getX() - box.x())),
                Math.max(Notes.SMALLEST, CanvasLayout.snapped(point.getY() - box.y())));
    }
}
