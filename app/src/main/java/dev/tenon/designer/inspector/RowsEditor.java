package dev.tenon.designer.inspector;

import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/**
 * An editor for each position of a list. Unlike the content of a {@link RebuiltEditor}, a row stays while the item at its
 * position changes, so typing in it and clicking from one row into another are never interrupted.
 */
final class RowsEditor implements Editor {
    private final VBox box = Widgets.column();
    private final List<Editor> rows = new ArrayList<>();
    private final IntSupplier count;
    private final IntFunction<Editor> maker;

    RowsEditor(IntSupplier count, IntFunction<Editor> maker) {
        this.count = count;
        this.maker = maker;
    }

    @Override
    public Node view() {
        return box;
    }

    Editor row(int index) {
        return rows.get(index);
    }

    int size() {
        return rows.size();
    }

    @Override
    public void refresh() {
        // Removing a row can make its field commit, and so call this method again.
        while (rows.size() > count.getAsInt()) {
            box.getChildren().remove(rows.remove(rows.size() - 1).view());
        }
        while (rows.size() < count.getAsInt()) {
            Editor row = maker.apply(rows.size());
            rows.add(row);
            box.getChildren().add(row.view());
        }
        List.copyOf(rows).forEach(Editor::refresh);
        Widgets.show(box, !rows.isEmpty());
    }
}
