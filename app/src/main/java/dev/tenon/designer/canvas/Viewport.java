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

    void pan(double dx, double dy) {
        set(zoom(), shift.getX() + dx, shift.getY() + dy);
    }

    void centerOn(double x, double y) {
        set(zoom(), window.getWidth() / 2 - x * zoom(), window.getHeight() / 2 - y * zoom());
    }

    /** Shows the whole box, at no more than its actual size. */
    void fit(Box box) {
        double room = Math.min(
                (window.getWidth() - 2 * MARGIN) / box.width(), (window.getHeight() - 3 * MARGIN) / box.height());
        set(Math.max(LEAST, Math.min(1, room)), 0, 0);
        centerOn(box.centerX(), box.centerY() + MARGIN / 2 / zoom());
    }

    boolean shows(Box box) {
        return visible().contains(box.x(), box.y()) && visible().contains(box.right(), box.bottom());
    }

    /** Pans as little as brings the box into view. */
    void reveal(Box box) {
        if (!shows(box)) {
            Box wanted = box.grown(MARGIN);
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
