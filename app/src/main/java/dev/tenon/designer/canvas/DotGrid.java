package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.Box;
import dev.tenon.designer.ui.Widgets;
import javafx.scene.Group;
import javafx.scene.shape.SVGPath;

/** The dots behind the graph: rows of a dashed line whose dashes have no length. */
final class DotGrid extends Group {
    private static final double SPACING = 24;

    private final SVGPath dots = Widgets.styled(new SVGPath(), "dot-grid");
    private Box drawn = new Box(0, 0, 0, 0);

    DotGrid(Viewport viewport) {
        getChildren().add(dots);
        setManaged(false);
        setMouseTransparent(true);
        dots.setCache(true);
        viewport.changed.listen(() -> follow(viewport.visible(), viewport.zoom()));
    }

    private void follow(Box visible, double zoom) {
        double step = SPACING * zoom * (zoom < 0.3 ? 8 : zoom < 0.7 ? 2 : 1);
        Box wanted = new Box(
                step,
                step,
                Math.rint(visible.width() * zoom + 2 * step),
                Math.rint(visible.height() * zoom + 2 * step));
        if (!wanted.equals(drawn)) {
            drawn = wanted;
            StringBuilder rows = new StringBuilder();
            for (double y = 0; y < wanted.height(); y += step) {
                rows.append("M0 ").append(y).append('h').append(wanted.width());
            }
            dots.setContent(rows.toString());
            dots.getStrokeDashArray().setAll(0.01, step - 0.01);
        }
        setTranslateX(Math.rint(-visible.x() * zoom % step - step));
        setTranslateY(Math.rint(-visible.y() * zoom % step - step));
    }
}
