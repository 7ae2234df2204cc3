package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.model.EdgeCount;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.designer.ui.Wire;
import dev.tenon.graph.GraphEdge;
import dev.tenon.language.Side;
import java.util.Locale;
import java.util.Objects;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** One edge, with its count in the middle. */
final class EdgeView {
    private static final double MOST_ENLARGED = 1.3;

    final Wire wire = new Wire("edge");
    final Label count = Widgets.label("", "edge-count");

    private @Nullable EdgeCount shown;

    EdgeView(String id) {
        wire.setId("edge-" + id);
        count.setId("count-" + id);
        count.setVisible(false);
        count.layoutBoundsProperty().addListener((property, before, bounds) -> centerCount());
    }

    void stretch(GraphEdge edge, NodeShape from, NodeShape to) {
        wire.stretch(
                new Point2D(
                        from.portX(Side.OUTPUT),
                        from.portY(Side.OUTPUT, edge.from().port())),
                new Point2D(to.portX(Side.INPUT), to.portY(Side.INPUT, edge.to().port())));
        centerCount();
    }

    void show(@Nullable EdgeCount figure) {
        if (Objects.equals(figure, shown)) {
            return;
        }
        shown = figure;
        count.setVisible(figure != null);
        state("flowing", figure != null && figure.rate() >= 1);
        if (figure != null) {
            count.setText(figure.text() + (figure.rate() >= 1 ? "\n" + Figures.rate(figure.rate()) : ""));
            count.setAccessibleText(figure.description());
            count.setTooltip(figure.kind() == EdgeCount.Kind.LIVE ? null : Widgets.tooltip(figure.description()));
            for (EdgeCount.Kind kind : EdgeCount.Kind.values()) {
                Widgets.state(count, kind.name().toLowerCase(Locale.ROOT), kind == figure.kind());
            }
        }
    }

    /** Counts shrink less than the rest of the drawing, so that they stay readable. */
    void suitZoom(double zoom) {
        double scale = Math.max(1, Math.min(MOST_ENLARGED, 0.9 / zoom));
        count.setScaleX(scale);
        count.setScaleY(scale);
    }

    void state(String pseudoClass, boolean active) {
        Widgets.state(wire, pseudoClass, active);
        Widgets.state(count, pseudoClass, active);
    }

    boolean isAt(Point2D point, double reach) {
        return (count.isVisible() && count.getBoundsInParent().contains(point)) || wire.passes(point, reach);
    }

    private void centerCount() {
        Point2D middle = wire.at(0.5);
        count.setTranslateX(Math.rint(middle.getX() - count.getLayoutBounds().getWidth() / 2));
        count.setTranslateY(Math.rint(middle.getY() - count.getHeight() / 2));
    }
}
