package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.Point;
import dev.tenon.designer.edit.Route;
import dev.tenon.designer.model.EdgeCount;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.designer.ui.Wire;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** One edge, with its count in the middle. */
final class EdgeView {
    final Wire wire = new Wire("edge");
    final CountLabel count;

    private @Nullable Route route;

    EdgeView(String id) {
        wire.setId("edge-" + id);
        count = new CountLabel(CountLabel.Place.EDGE, "count-" + id);
    }

    /** Draws the route, moved by this much. */
    void follow(Route now, double dx, double dy) {
        if (now.equals(route) && dx == wire.getTranslateX() && dy == wire.getTranslateY()) {
            return;
        }
        route = now;
        wire.follow(now);
        wire.setTranslateX(dx);
        wire.setTranslateY(dy);
        count.standAt(now.countPlace().moved(dx, dy));
    }

    void show(@Nullable EdgeCount figure) {
        count.show(figure);
        Widgets.state(wire, "flowing", figure != null && figure.isFlowing());
        Widgets.state(wire, "found", figure != null && figure.isTraced() && figure.rows() > 0);
    }

    void suit(Detail detail) {
        count.suit(detail);
        Widgets.state(wire, "far", detail.isFar());
    }

    void state(String pseudoClass, boolean active) {
        Widgets.state(wire, pseudoClass, active);
        Widgets.state(count, pseudoClass, active);
    }

    boolean isAt(Point2D point, double reach) {
        Point onRoute = new Point(point.getX() - wire.getTranslateX(), point.getY() - wire.getTranslateY());
        return count.covers(point) || (route != null && route.passes(onRoute, reach));
    }
}
