package dev.tenon.designer.ui;

import dev.tenon.designer.edit.Point;
import dev.tenon.designer.edit.Route;
import javafx.geometry.Point2D;
import javafx.scene.shape.SVGPath;

/** The line from an output to an input. */
public final class Wire extends SVGPath {
    public Wire(String styleClass) {
        getStyleClass().addAll("wire", styleClass);
        setManaged(false);
    }

    public void follow(Route route) {
        if (!route.path().equals(getContent())) {
            setContent(route.path());
        }
    }

    /** Takes the direct curve. */
    public void stretch(Point2D from, Point2D to) {
        follow(Route.curve(new Point(from.getX(), from.getY()), new Point(to.getX(), to.getY())));
    }
}
