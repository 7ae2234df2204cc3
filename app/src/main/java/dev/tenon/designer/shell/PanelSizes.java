package dev.tenon.designer.shell;

import dev.tenon.designer.model.Preferences;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/** Gives the parts around the canvas their remembered sizes in pixels, whatever the window's size, or folds them. */
final class PanelSizes {
    private static final double PALETTE_ICONS = 52;
    private static final double PALETTE_LEAST = 120;
    private static final double PANEL_TABS = 32;
    private static final double PANEL_LEAST = 100;

    /** Which parts are open. Of the others, the palette keeps its icons, the panels their tabs, the inspector nothing. */
    record Open(boolean palette, boolean inspector, boolean panels) {}

    private final Preferences preferences;
    private final SplitPane columns;
    private final SplitPane middle;
    private final Region left;
    private final Region below;
    private final Region right;
    private Open open = new Open(true, false, false);
    private boolean wide;

    /** @param right joins the columns while the inspector is open */
    PanelSizes(Preferences preferences, SplitPane columns, SplitPane middle, Region right) {
        this.preferences = preferences;
        this.columns = columns;
        this.middle = middle;
        this.left = (Region) columns.getItems().get(0);
        this.below = (Region) middle.getItems().get(1);
        this.right = right;
        columns.widthProperty().addListener((property, before, width) -> apply());
        middle.heightProperty().addListener((property, before, height) -> apply());
        columns.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            if (event.getTarget() instanceof Node target && !event.isStillSincePress() && isDivider(target)) {
                remember();
            }
        });
    }

    Open open() {
        return open;
    }

    /** The canvas has its new size when this returns, so that the caller can bring a node into view. */
    void show(Open wanted) {
        if (wanted.equals(open)) {
            return;
        }
        if (wanted.inspector && !open.inspector) {
            columns.getItems().add(right);
        } else if (!wanted.inspector) {
            columns.getItems().remove(right);
        }
        open = wanted;
        apply();
        if (columns.getWidth() > 0) {
            columns.applyCss();
            columns.layout();
        }
    }

    void toggleWideInspector() {
        wide = !wide;
        apply();
    }

    /** Whether a part that is still to open would lie at this point of the scene. */
    boolean wouldCover(Open wanted, double sceneX, double sceneY) {
        double toRight =
                columns.getWidth() - columns.sceneToLocal(sceneX, sceneY).getX();
        double toBottom =
                middle.getHeight() - middle.sceneToLocal(sceneX, sceneY).getY();
        return (wanted.inspector && !open.inspector && toRight <= inspectorWidth())
                || (wanted.panels && !open.panels && toBottom <= panelsHeight());
    }

    private static boolean isDivider(Node node) {
        return node.getStyleClass().contains("split-pane-divider")
                || (node.getParent() != null && node.getParent().getStyleClass().contains("split-pane-divider"));
    }

    private double inspectorWidth() {
        return wide ? 0.58 * columns.getWidth() : preferences.number("inspector", 372);
    }

    private double panelsHeight() {
        return preferences.number("panels", Math.max(264, 0.36 * middle.getHeight()));
    }

    private void apply() {
        left.setMinWidth(open.palette ? PALETTE_LEAST : PALETTE_ICONS);
        left.setMaxWidth(open.palette ? Double.MAX_VALUE : PALETTE_ICONS);
        below.setMinHeight(open.panels ? PANEL_LEAST : PANEL_TABS);
        below.setMaxHeight(open.panels ? Double.MAX_VALUE : PANEL_TABS);
        double width = Math.max(1, columns.getWidth());
        columns.setDividerPosition(0, (open.palette ? preferences.number("palette", 192) : PALETTE_ICONS) / width);
        if (open.inspector) {
            columns.setDividerPosition(1, 1 - inspectorWidth() / width);
        }
        middle.setDividerPositions(1 - (open.panels ? panelsHeight() : PANEL_TABS) / Math.max(1, middle.getHeight()));
    }

    private void remember() {
        double[] positions = columns.getDividerPositions();
        if (open.palette) {
            preferences.put("palette", positions[0] * columns.getWidth());
        }
        if (open.panels) {
            preferences.put("panels", (1 - middle.getDividerPositions()[0]) * middle.getHeight());
        }
        if (open.inspector && !wide) {
            preferences.put("inspector", (1 - positions[1]) * columns.getWidth());
        }
    }
}
