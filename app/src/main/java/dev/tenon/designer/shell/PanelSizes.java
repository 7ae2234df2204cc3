package dev.tenon.designer.shell;

import dev.tenon.designer.model.Preferences;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;

/** Gives the side panels their remembered sizes in pixels, whatever the window's size. */
final class PanelSizes {
    private final Preferences preferences;
    private final SplitPane columns;
    private final SplitPane middle;
    private boolean wide;

    PanelSizes(Preferences preferences, SplitPane columns, SplitPane middle) {
        this.preferences = preferences;
        this.columns = columns;
        this.middle = middle;
        columns.widthProperty().addListener((property, before, width) -> apply());
        middle.heightProperty().addListener((property, before, height) -> apply());
        columns.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            if (event.getTarget() instanceof Node target && !event.isStillSincePress() && isDivider(target)) {
                remember();
            }
        });
    }

    void toggleWideInspector() {
        wide = !wide;
        apply();
    }

    private static boolean isDivider(Node node) {
        return node.getStyleClass().contains("split-pane-divider")
                || (node.getParent() != null && node.getParent().getStyleClass().contains("split-pane-divider"));
    }

    private void apply() {
        double width = Math.max(1, columns.getWidth());
        double height = Math.max(1, middle.getHeight());
        columns.setDividerPositions(
                preferences.number("palette", 192) / width,
                wide ? 0.42 : 1 - preferences.number("inspector", 372) / width);
        middle.setDividerPositions(1 - preferences.number("panels", Math.max(264, 0.36 * height)) / height);
    }

    private void remember() {
        double[] positions = columns.getDividerPositions();
        preferences.put("palette", positions[0] * columns.getWidth());
        preferences.put("panels", (1 - middle.getDividerPositions()[0]) * middle.getHeight());
        if (!wide) {
            preferences.put("inspector", (1 - positions[1]) * columns.getWidth());
        }
    }
}
