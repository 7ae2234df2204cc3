package dev.tenon.designer.canvas;

import javafx.geometry.Point2D;

/** Keeps the pressed point of the canvas under the pointer. */
record PanGesture(Viewport viewport, Point2D anchor) implements Gesture {
    @Override
    public void drag(Point2D point) {
        viewport.pan(
                (point.getX() - anchor.getX()) * viewport.zoom(), (point.getY() - anchor.getY()) * viewport.zoom());
    }
}
