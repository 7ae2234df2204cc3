package dev.tenon.designer.grid;

import dev.tenon.data.Field;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import javafx.geometry.VPos;
import javafx.scene.layout.Pane;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** The cells of one column that are in view. They are plain texts that are used again, which keeps scrolling cheap. */
final class GridColumn extends Pane {
    static final double ROW_HEIGHT = 22;
    static final double PADDING = 8;

    private final Field field;
    private final String cellStyle;
    private final List<Text> cells = new ArrayList<>();
    private int used;

    GridColumn(Field field, String cellStyle) {
        this.field = field;
        this.cellStyle = cellStyle;
        setManaged(false);
        setMouseTransparent(true);
        getStyleClass().add("grid-column");
    }

    /** Shows these many values, and returns the width that the widest needs. Call {@link #arrange} next. */
    double fill(int count, IntFunction<@Nullable Object> values) {
        while (cells.size() < count) {
            addCell();
        }
        used = count;
        double widest = 0;
        for (int row = 0; row < cells.size(); row++) {
            Text cell = cells.get(row);
            cell.setVisible(row < count);
            if (row < count) {
                Object value = values.apply(row);
                cell.setText(ValueTexts.of(field, value));
                Widgets.state(cell, "absent", value == null);
                Widgets.state(cell, "stray", value instanceof String text && hasMarks(text, cell.getText()));
                widest = Math.max(widest, cell.getLayoutBounds().getWidth());
            }
        }
        return Math.ceil(widest) + 2 * PADDING;
    }

    /** Aligns numbers to the right, and ends a text that does not fit in an ellipsis. */
    void arrange(double x, double y, double width, double height) {
        resizeRelocate(x, y, width, height);
        double room = width - 2 * PADDING;
        for (Text cell : cells.subList(0, used)) {
            String whole = cell.getText();
            for (int length = whole.length();
                    length > 1 && cell.getLayoutBounds().getWidth() > room; ) {
                length = Math.max(1, Math.min(length - 1, (int)
                        (length * room / cell.getLayoutBounds().getWidth())));
                cell.setText(ValueTexts.cut(whole, length));
            }
            cell.setTranslateX(
                    field.type().isNumeric()
                            ? Math.rint(width - PADDING - cell.getLayoutBounds().getWidth())
                            : PADDING);
        }
    }

    boolean isCut(int row) {
        return row < used && cells.get(row).getText().endsWith("…");
    }

    private static boolean hasMarks(String value, String shown) {
        return !value.regionMatches(0, shown, 0, shown.length() - (shown.endsWith("…") ? 1 : 0));
    }

    private void addCell() {
        Text cell = Widgets.styled(new Text(), "text", cellStyle);
        cell.setManaged(false);
        cell.setTextOrigin(VPos.CENTER);
        cell.setY((cells.size() + 0.5) * ROW_HEIGHT);
        cells.add(cell);
        getChildren().add(cell);
        cell.applyCss();
    }
}
