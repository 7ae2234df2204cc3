package dev.tenon.designer.panels;

import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** A bar of which a share is filled. */
final class ShareBar extends Pane {
    private static final double THINNEST = 3;

    private final Region filled = Widgets.styled(new Region(), "part");
    private final double share;

    ShareBar(long part, long whole) {
        share = whole == 0 ? 0 : (double) part / whole;
        getStyleClass().add("share");
        Widgets.state(this, "empty", whole == 0);
        setAccessibleText(Figures.percent(part, whole));
        getChildren().add(filled);
    }

    /** A share that is neither none nor all stays visible on both sides, however small. */
    @Override
    protected void layoutChildren() {
        double width = share == 0 || share == 1
                ? share * getWidth()
                : Math.max(THINNEST, Math.min(getWidth() - THINNEST, share * getWidth()));
        filled.resize(width, getHeight());
    }
}
