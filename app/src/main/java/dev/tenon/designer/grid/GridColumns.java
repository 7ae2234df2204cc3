package dev.tenon.designer.grid;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * The widths of a grid's columns, and the views of those that are in sight. A column grows to fit the values that it has
 * shown, until the user drags its border. Only text is ever cut.
 */
final class GridColumns {
    private static final double NARROWEST = 48;
    private static final double UNSEEN = 96;
    private static final double PROFILED = 164;
    private static final double WIDEST_TEXT = 380;
    private static final double GRIP = 8;

    /**
     * The part of the grid that is in sight.
     *
     * @param rows how many lines to fill
     */
    record Window(double left, double width, double head, double height, int rows) {}

    interface Values {
        /** @param row counted from the first line in sight */
        @Nullable
        Object at(int row, int field);
    }

    private record View(ColumnHead head, GridColumn cells, Region grip, double titleWidth) {
        List<Node> nodes() {
            return List.of(cells, head, grip);
        }
    }

    private final OpenGraph open;
    private final Pane sheet;
    private final Runnable resized;
    private final Map<Integer, View> views = new HashMap<>();
    private final BitSet dragged = new BitSet();
    private final BitSet unlimited = new BitSet();
    private List<Field> fields = List.of();
    private double[] widths = {};
    private boolean profiled;

    GridColumns(OpenGraph open, Pane sheet, Runnable resized) {
        this.open = open;
        this.sheet = sheet;
        this.resized = resized;
    }

    /** Returns whether the fields are new. The same fields keep their widths. */
    boolean show(List<Field> next) {
        if (next.equals(fields)) {
            return false;
        }
        List.copyOf(views.keySet()).forEach(this::drop);
        fields = next;
        widths = new double[next.size()];
        Arrays.fill(widths, UNSEEN);
        dragged.clear();
        unlimited.clear();
        return true;
    }

    void refreshHeads(boolean withProfiles) {
        if (profiled != withProfiles) {
            Arrays.setAll(widths, field -> dragged.get(field) ? widths[field] : UNSEEN);
        }
        profiled = withProfiles;
        views.values().forEach(view -> view.head.refresh(withProfiles));
    }

    int count() {
        return widths.length;
    }

    double start(int field) {
        return Arrays.stream(widths, 0, field).sum();
    }

    /** The field at this distance from the first one's start; the last if it lies beyond. */
    int at(double x) {
        int field = 0;
        for (double end = 0; field < widths.length - 1 && (end += widths[field]) <= x; ) {
            field++;
        }
        return field;
    }

    Optional<ColumnHead> head(int field) {
        return Optional.ofNullable(views.get(field)).map(View::head);
    }

    boolean isCut(int row, int field) {
        View view = views.get(field);
        return view != null && view.cells.isCut(row);
    }

    /** Returns the fields that are in sight. */
    List<Integer> layOut(Window window, Values values) {
        List<Integer> inSight = new ArrayList<>();
        int first = at(window.left);
        double x = start(Math.min(first, count())) - window.left;
        for (int next = first; next < count() && x < window.width; x += widths[next++]) {
            int field = next;
            View view = views.computeIfAbsent(field, this::make);
            double needed = view.cells.fill(window.rows, row -> values.at(row, field));
            if (!dragged.get(field)) {
                boolean limited = fields.get(field).type() == FieldType.STRING
                        || fields.get(field).type() == FieldType.BYTE;
                double content = limited && !unlimited.get(field) ? Math.min(needed, WIDEST_TEXT) : needed;
                double head = Math.max(view.titleWidth, profiled ? Math.max(PROFILED, view.head.figuresWidth()) : 0);
                widths[field] = Math.max(widths[field], Math.max(content, Math.min(head, WIDEST_TEXT)));
            }
            view.cells.arrange(x, window.head, widths[field], Math.max(0, window.height - window.head));
            view.head.resizeRelocate(x, 0, widths[field], window.head);
            view.grip.resizeRelocate(x + widths[field] - GRIP + 2, 0, GRIP - 2, window.head);
            inSight.add(field);
        }
        List.copyOf(views.keySet()).stream()
                .filter(field -> !inSight.contains(field))
                .forEach(this::drop);
        return inSight;
    }

    private View make(int field) {
        ColumnHead head = new ColumnHead(open, field, fields.get(field));
        GridColumn cells = new GridColumn(fields.get(field), "grid-cell");
        cells.setId("cells-" + field);
        Region grip = grip(field);
        sheet.getChildren().addAll(cells, head, grip);
        head.refresh(profiled);
        cells.applyCss();
        return new View(head, cells, grip, head.titleWidth());
    }

    /** A drag sets the width, and a double click fits it to the values in sight. */
    private Region grip(int field) {
        Region grip = Widgets.styled(new Region(), "column-grip");
        grip.setManaged(false);
        double[] widthLessPointer = {0};
        grip.setOnMousePressed(event -> widthLessPointer[0] = widths[field] - event.getSceneX());
        grip.setOnMouseDragged(event -> {
            dragged.set(field);
            widths[field] = Math.max(NARROWEST, Math.rint(widthLessPointer[0] + event.getSceneX()));
            resized.run();
        });
        grip.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                dragged.clear(field);
                unlimited.set(field);
                widths[field] = NARROWEST;
                resized.run();
            }
        });
        return grip;
    }

    private void drop(int field) {
        Optional.ofNullable(views.remove(field))
                .ifPresent(view -> sheet.getChildren().removeAll(view.nodes()));
    }
}
