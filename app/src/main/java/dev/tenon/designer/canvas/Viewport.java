package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.Box;
import dev.tenon.designer.model.Signal;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;
import javafx.scene.transform.Translate;

/** Which part of the canvas is in view, and how large. */
public final class Viewport {
    private static final double LEAST = 0.1;
    private static final double MOST = 3;
    private static final double STEP = 1.2;
    private static final double MARGIN = 28;

    /** The most room that fitting leaves to the left of a graph and above it. */
    private static final double INDENT = 56;

    final Signal changed = new Signal();

    private final Region window;
    private final Scale scale = new Scale(1, 1, 0, 0);
    private final Translate shift = new Translate();

    Viewport(Region window, Node content) {
        this.window = window;
        content.getTransforms().setAll(shift, scale);
        window.layoutBoundsProperty().addListener((property, before, bounds) -> changed.fire());
    }

    public double zoom() {
        return scale.getX();
    }

    public void zoomIn() {
        zoomAt(middle(), zoom() * STEP);
    }

    public void zoomOut() {
        zoomAt(middle(), zoom() / STEP);
    }

    public void actualSize() {
        zoomAt(middle(), 1);
    }

    /** The part of the canvas that is in view. */
    public Box visible() {
        return new Box(
                -shift.getX() / zoom(),
                -shift.getY() / zoom(),
                window.getWidth() / zoom(),
                window.getHeight() / zoom());
    }

    public Point2D fromScene(double sceneX, double sceneY) {
        return fromWindow(window.sceneToLocal(sceneX, sceneY));
    }

    public Point2D toScene(double x, double y) {
        return window.localToScene(x * zoom() + shift.getX(), y * zoom() + shift.getY());
    }

    Point2D fromWindow(Point2D point) {
        return new Point2D((point.getX() - shift.getX()) / zoom(), (point.getY() - shift.getY()) / zoom());
    }

    /** Keeps the canvas still under this point of the window. */
    void zoomAt(Point2D point, double wanted) {
        Point2D anchor = fromWindow(point);
        double zoom = Math.abs(wanted - 1) < 0.02 ? 1 : Math.max(LEAST, Math.min(MOST, wanted));
        set(zoom, point.getX() - anchor.getX() * zoom, point.getY() - anchor.getY() * zoom);
    }

    /** Moves the drawing by so many pixels. */
    public void pan(double dx, double dy) {
        set(zoom(), shift.getX() + dx, shift.getY() + dy);
    }

    void centerOn(double x, double y) {
        set(zoom(), window.getWidth() / 2 - x * zoom(), window.getHeight() / 2 - y * zoom());
    }

    /**
     * Shows the whole box, at no more than its actual size. Spare room is left on the right and below, where the graph
     * grows and where the inspector and the panels open.
     */
    void fit(Box box) {
        Box room = room();
        double zoom = Math.max(LEAST, Math.min(1, box.zoomToFit(room)));
        double left = Math.min(INDENT, room.centerX() - box.width() * zoom / 2);
        double top = Math.min(INDENT, room.centerY() - box.height() * zoom / 2);
        set(zoom, left - box.x() * zoom, top - box.y() * zoom);
    }

    /** The pixels that a fitted graph may take. The zoom buttons are below them. */
    Box room() {
        return new Box(MARGIN, MARGIN, window.getWidth() - 2 * MARGIN, window.getHeight() - 3 * MARGIN);
    }

    boolean shows(Box box) {
        return visible().contains(box.x(), box.y()) && visible().contains(box.right(), box.bottom());
    }

    /** Pans as little as brings the box into view. */
    void reveal(Box box) {
        if (!shows(box)) {
            Box wanted = box.grown(MARGIN / Math.min(1, zoom()));
            Box visible = visible();
            pan(
                    zoom() * Math.max(visible.x() - wanted.x(), Math.min(0, visible.right() - wanted.right())),
                    zoom() * Math.max(visible.y() - wanted.y(), Math.min(0, visible.bottom() - wanted.bottom())));
        }
    }

    private Point2D middle() {
        return new Point2D(window.getWidth() / 2, window.getHeight() / 2);
    }

    /** Whole pixels keep lines and text sharp. */
    private void set(double zoom, double x, double y) {
        scale.setX(zoom);
        scale.setY(zoom);
        shift.setX(Math.rint(x));
        shift.setY(Math.rint(y));
        changed.fire();
    }
}
