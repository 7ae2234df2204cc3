package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.Point;
import dev.tenon.designer.model.EdgeCount;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import java.util.Locale;
import java.util.Objects;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** A number of rows, in the look that says where it comes from. */
final class CountLabel extends Label {
    /** What the number stands at. */
    enum Place {
        EDGE("edge-count", ""),
        /** To the right of an output that has no edge. */
        PORT("port-count", "Not connected: ");

        private final String styleClass;
        private final String preface;

        Place(String styleClass, String preface) {
            this.styleClass = styleClass;
            this.preface = preface;
        }
    }

    private static final double GAP_TO_PORT = 9;

    private final Place place;
    private Point anchor = new Point(0, 0);
    private Detail detail = Detail.FULL;
    private @Nullable EdgeCount shown;

    CountLabel(Place place, String id) {
        this.place = place;
        setId(id);
        getStyleClass().addAll("count", place.styleClass);
        setVisible(false);
        layoutBoundsProperty().addListener((property, before, bounds) -> align());
    }

    void show(@Nullable EdgeCount figure) {
        if (Objects.equals(figure, shown)) {
            return;
        }
        shown = figure;
        setVisible(figure != null);
        if (figure != null) {
            String description = place.preface + figure.description();
            setText(figure.text() + (figure.isFlowing() ? "\n" + Figures.rate(figure.rate()) : ""));
            setAccessibleText(description);
            setTooltip(figure.kind() == EdgeCount.Kind.LIVE ? null : Widgets.tooltip(description));
            Widgets.state(this, "flowing", figure.isFlowing());
            Widgets.state(this, "found", figure.isTraced() && figure.rows() > 0);
            for (EdgeCount.Kind kind : EdgeCount.Kind.values()) {
                Widgets.state(this, kind.name().toLowerCase(Locale.ROOT), kind == figure.kind());
            }
            align();
        }
    }

    void standAt(Point point) {
        anchor = point;
        align();
    }

    void suit(Detail now) {
        detail = now;
        setScaleX(now.enlargement());
        setScaleY(now.enlargement());
        Widgets.state(this, "compact", now.level() != Detail.Level.FULL);
        align();
    }

    boolean covers(Point2D point) {
        return isVisible() && getBoundsInParent().contains(point);
    }

    /** Zoomed out, the ports are closer together than a count is high, so the two kinds of count lean apart. */
    private void align() {
        if (isVisible()) {
            double lean = detail.isFar() ? getHeight() * detail.enlargement() / 5 : 0;
            Point middle = place == Place.EDGE
                    ? anchor.moved(0, -lean)
                    : anchor.moved(GAP_TO_PORT + getWidth() * detail.enlargement() / 2, lean);
            setTranslateX(Math.rint(middle.x() - getWidth() / 2));
            setTranslateY(Math.rint(middle.y() - getHeight() / 2));
        }
    }
}
