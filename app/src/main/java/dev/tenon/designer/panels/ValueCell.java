package dev.tenon.designer.panels;

import dev.tenon.data.Values;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import javafx.scene.control.TableCell;
import org.jspecify.annotations.Nullable;

/** One value, with null, the empty text and stray spaces made visible. */
final class ValueCell extends TableCell<SampleTable.Row, Object> {
    private static final int LONGEST = 400;

    @Override
    protected void updateItem(@Nullable Object value, boolean empty) {
        super.updateItem(value, empty);
        String text = Values.text(value);
        String shown = empty ? "" : Figures.visible(text.substring(0, Math.min(LONGEST, text.length())));
        setText(shown);
        Widgets.state(this, "absent", !empty && value == null);
        Widgets.state(this, "stray", !empty && !shown.equals(text) && text.length() <= LONGEST);
    }
}
