package dev.tenon.designer.inspector;

import dev.tenon.designer.ui.Widgets;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Builds its content afresh whenever the state that it shows has changed, and keeps the focus in its place. */
final class RebuiltEditor<T> implements Editor {
    private final VBox box = Widgets.column();
    private final Supplier<T> state;
    private final Function<T, List<Node>> content;
    private @Nullable T shown;

    RebuiltEditor(Supplier<T> state, Function<T, List<Node>> content) {
        this.state = state;
        this.content = content;
    }

    @Override
    public Node view() {
        return box;
    }

    @Override
    public void refresh() {
        T now = state.get();
        boolean changed = !now.equals(shown);
        shown = now;
        if (changed) {
            int focused = box.getScene() == null
                    ? -1
                    : Controls.stops(box).indexOf(box.getScene().getFocusOwner());
            box.getChildren().setAll(content.apply(now));
            List<Node> stops = Controls.stops(box);
            if (focused >= 0 && !stops.isEmpty()) {
                stops.get(Math.min(focused, stops.size() - 1)).requestFocus();
            }
        }
        Widgets.show(box, !box.getChildren().isEmpty());
    }

    /** Drops what was typed into the content, and shows the state again. */
    void revert() {
        shown = null;
        refresh();
    }
}
