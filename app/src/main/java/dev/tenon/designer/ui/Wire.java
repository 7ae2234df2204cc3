package dev.tenon.designer.ui;

import dev.tenon.designer.edit.Box;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.shape.CubicCurve;

/** The curve from an output to an input. */
public final class Wire extends CubicCurve {
    private static final int STEPS = 48;

    public Wire(String styleClass) {
        getStyleClass().addAll("wire", styleClass);
        setManaged(false);
    }

    public void stretch(Point2D from, Point2D to) {
        double across = to.getX() - from.getX();
        double pull = across >= 0 ? Math.max(36, across / 2) : Math.min(160, 60 - across / 3);
        setStartX(from.getX());
        setStartY(from.getY());
        setControlX1(from.getX() + pull);
        setControlY1(from.getY());
        setControlX2(to.getX() - pull);
        setControlY2(to.getY());
        setEndX(to.getX());
        setEndY(to.getY());
    }

    public boolean passes(Point2D point, double reach) {
        if (!Box.between(getStartX(), getStartY(), getEndX(), getEndY())
                .grown(reach + 60)
                .contains(point.getX(), point.getY())) {
            return false;
        }
        int steps = Math.max(STEPS, (int) (at(0).distance(at(1)) / 4));
        return IntStream.rangeClosed(0, steps)
                .anyMatch(step -> at((double) step / steps).distance(point) <= reach);
    }

    public Point2D at(double t) {
        return new Point2D(
                blend(t, getStartX(), getControlX1(), getControlX2(), getEndX()),
                blend(t, getStartY(), getControlY1(), getControlY2(), getEndY()));
    }

    private static double blend(double t, double a, double b, double c, double d) {
        double u = 1 - t;
        return u * u * u * a + 3 * u * u * t * b + 3 * u * t * t * c + t * t * t * d;
    }
}
