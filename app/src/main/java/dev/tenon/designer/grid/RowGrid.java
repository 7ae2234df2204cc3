package dev.tenon.designer.grid;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.RowBrowser;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.rows.RowExport;
import dev.tenon.rows.RowView;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * Shows the rows of a {@link RowBrowser}, however many they are. Only the cells in view exist, and each is read from the
 * store when it comes into view.
 */
public final class RowGrid extends Region {
    private static final double BAR = 14;
    private static final double NARROWEST_GUTTER = 44;
    private static final double PROFILED_GUTTER = 64;
    private static final double DIGIT = 8;

    /** Whether the heads show profiles. */
    public final BooleanProperty profiled = new SimpleBooleanProperty();

    public final GridActions actions;

    final GridColumns columns;
    final ScrollBar down = Widgets.styled(new ScrollBar(), "grid-bar");
    final ScrollBar across = Widgets.styled(new ScrollBar(), "grid-bar");

    private final RowBrowser browser;
    private final Pane sheet = new Pane();
    private final Rectangle sheetClip = new Rectangle();
    private final Rectangle numbersClip = new Rectangle();
    private final Region headBand = part("head-band");
    private final Region selected = part("grid-selection");
    private final Region focused = part("grid-focus");
    private final GridColumn numbers = new GridColumn(Field.of("", FieldType.LONG), "row-number");
    private final Label corner = Widgets.label("", "grid-corner");
    private final Label nothing = Widgets.label("", "muted");
    private RowBrowser.@Nullable Shown shown;
    private @Nullable CellRange selection;
    private double gutter = NARROWEST_GUTTER;

    /** @param explain is asked to show how the row on a line was made */
    public RowGrid(OpenGraph open, Dialogs dialogs, IntConsumer explain) {
        this.browser = open.browser;
        this.columns = new GridColumns(open, sheet, this::requestLayout);
        this.actions = new GridActions(open, dialogs, this, explain);
        setId("rows");
        setAccessibleRole(AccessibleRole.TABLE_VIEW);
        setFocusTraversable(true);
        getStyleClass().add("row-grid");
        down.setOrientation(Orientation.VERTICAL);
        sheet.setManaged(false);
        sheet.setClip(sheetClip);
        numbers.setClip(numbersClip);
        sheet.getChildren().addAll(selected, focused);
        getChildren().addAll(headBand, sheet, numbers, corner, nothing, down, across);
        for (ScrollBar bar : List.of(down, across)) {
            bar.valueProperty().addListener((property, before, now) -> requestLayout());
        }
        profiled.addListener((property, before, now) -> refreshHeads());
        browser.changed.listen(this::follow);
        browser.profiled.listen(this::refreshHeads);
        new GridInput(this);
        follow();
    }

    /** The line of the cell that has the focus. */
    public Optional<Integer> focusedLine() {
        return selection().map(range -> range.focus().line());
    }

    /** Moves the focus to this line, in the same column. */
    public void focusLine(int line) {
        select(
                new CellRange.Cell(
                        line, selection().map(range -> range.focus().field()).orElse(0)),
                false);
    }

    /** Scrolls so that this line is the first in view, or as near to that as the end allows. */
    public void scrollTo(double line) {
        down.setValue(Math.max(0, Math.min(down.getMax(), line)));
    }

    Optional<RowView> view() {
        return Optional.ofNullable(shown).map(RowBrowser.Shown::view);
    }

    Optional<CellRange> selection() {
        return Optional.ofNullable(selection);
    }

    int lines() {
        return shown == null ? 0 : shown.view().size();
    }

    /** The lines that are wholly in view. */
    int page() {
        return Math.max(1, (int) ((sheet.getHeight() - headHeight()) / GridColumn.ROW_HEIGHT));
    }

    int top() {
        return (int) Math.round(down.getValue());
    }

    /** The cell at a point, which may lie outside the rows. The row numbers are field -1. */
    CellRange.Cell cellAt(double x, double y) {
        return new CellRange.Cell(
                top() + (int) Math.floor((y - headHeight()) / GridColumn.ROW_HEIGHT),
                x < gutter ? -1 : columns.at(x - gutter + across.getValue()));
    }

    boolean isOnRows(double x, double y) {
        return y >= headHeight()
                && y < sheet.getHeight()
                && x < gutter + sheet.getWidth()
                && cellAt(x, y).line() < lines();
    }

    /** Gives a cell the focus and brings it into view. With {@code extending}, the selection grows to it. */
    void select(CellRange.Cell wanted, boolean extending) {
        if (lines() == 0 || columns.count() == 0) {
            return;
        }
        CellRange.Cell cell = wanted.within(lines(), columns.count());
        select(new CellRange(extending && selection != null ? selection.anchor() : cell, cell));
        scrollTo(Math.max(cell.line() - page() + 1, Math.min(top(), cell.line())));
        double leftmost = columns.start(cell.field() + 1) - sheet.getWidth();
        across.setValue(Math.max(0, Math.min(columns.start(cell.field()), Math.max(leftmost, across.getValue()))));
        view().ifPresent(view -> setAccessibleText("Row " + (view.place(cell.line()) + 1) + ", "
                + view.schema().field(cell.field()).name() + ": "
                + ValueTexts.of(view.schema().field(cell.field()), value(view, cell.line(), cell.field()))));
    }

    void select(CellRange range) {
        selection = range;
        requestLayout();
    }

    private void follow() {
        RowBrowser.Shown next = browser.shown().orElse(null);
        RowBrowser.Shown earlier = shown;
        shown = next;
        List<Field> fields = next == null ? List.of() : next.view().schema().fields();
        boolean sameOutput = next != null
                && earlier != null
                && next.source().output().equals(earlier.source().output());
        if (columns.show(fields) && !sameOutput) {
            across.setValue(0);
        }
        if (next == null || !next.equals(earlier)) {
            selection = null;
            // Room for the last row's number, so that the columns stay put when the rows are sorted or filtered.
            gutter = next == null
                    ? NARROWEST_GUTTER
                    : 2 * GridColumn.PADDING
                            + DIGIT * Figures.count(next.source().rows().size()).length();
        }
        if (!sameOutput || (next != null && earlier != null && !next.query().equals(earlier.query()))) {
            down.setValue(0);
        }
        Widgets.state(this, "busy", browser.isBusy());
        Widgets.state(this, "partial", next != null && !next.source().whole());
        refreshHeads();
    }

    private void refreshHeads() {
        boolean whole = shown == null || shown.source().whole();
        boolean filtered = shown != null && !shown.query().filters().isEmpty();
        corner.setText(
                !profiled.get()
                        ? ""
                        : !whole ? "of the\nfirst rows\nonly" : filtered ? "of the\nmatching\nrows" : "of all\nrows");
        nothing.setText(
                lines() > 0
                        ? ""
                        : !filtered
                                ? whole ? "No rows" : "No rows here"
                                : whole ? "No row matches" : "None of the first rows matches, but a later one may");
        columns.refreshHeads(profiled.get());
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double head = headHeight();
        double height = Math.max(0, getHeight() - (across.isVisible() ? BAR : 0));
        sheet.resize(sheet.getWidth(), height);
        fit(down, lines(), page(), 1);
        int top = top();
        int count = Math.min(lines() - top, page() + 1);
        RowView view = view().orElse(null);
        gutter = Math.max(
                Math.max(gutter, profiled.get() ? PROFILED_GUTTER : 0),
                numbers.fill(count, row -> view == null ? null : view.place(top + row) + 1));
        double width = Math.max(0, getWidth() - gutter - BAR);
        sheet.resizeRelocate(gutter, 0, width, height);
        sheetClip.setWidth(width);
        sheetClip.setHeight(height);
        numbers.arrange(0, head, gutter, Math.max(0, height - head));
        numbersClip.setWidth(gutter);
        numbersClip.setHeight(numbers.getHeight());
        fit(across, columns.start(columns.count()), width, 40);
        List<Integer> inView = columns.layOut(
                new GridColumns.Window(Math.rint(across.getValue()), width, head, height, count),
                (row, field) -> view == null ? null : value(view, top + row, field));
        browser.profileOnly(profiled.get() ? inView : List.of());
        fit(across, columns.start(columns.count()), width, 40);
        headBand.resizeRelocate(0, 0, getWidth(), head);
        corner.resizeRelocate(0, ColumnHead.TITLE_HEIGHT - 4, gutter, head - ColumnHead.TITLE_HEIGHT + 4);
        nothing.resizeRelocate(gutter + GridColumn.PADDING, head + 6, width, GridColumn.ROW_HEIGHT);
        down.resizeRelocate(getWidth() - BAR, head, BAR, Math.max(0, height - head));
        across.resizeRelocate(gutter, getHeight() - BAR, width, BAR);
        mark(selected, selection().map(CellRange::cells), top);
        mark(focused, selection().map(range -> new CellRange(range.focus(), range.focus()).cells()), top);
        if (across.isVisible() != (across.getMax() > 0)) {
            across.setVisible(across.getMax() > 0);
            layoutChildren();
        }
        down.setVisible(down.getMax() > 0);
    }

    private double headHeight() {
        return ColumnHead.TITLE_HEIGHT + (profiled.get() ? ColumnHead.PROFILE_HEIGHT : 0);
    }

    private void mark(Region mark, Optional<RowExport.Cells> range, int top) {
        RowExport.Cells cells = range.filter(own -> own.endLine() > top && own.firstLine() <= top + page())
                .orElse(null);
        mark.setVisible(cells != null);
        if (cells != null) {
            int first = Math.max(0, cells.firstLine() - top);
            int end = Math.min(page() + 1, cells.endLine() - top);
            mark.resizeRelocate(
                    columns.start(cells.firstField()) - Math.rint(across.getValue()),
                    headHeight() + first * GridColumn.ROW_HEIGHT,
                    columns.start(cells.endField()) - columns.start(cells.firstField()),
                    (end - first) * GridColumn.ROW_HEIGHT);
        }
    }

    private static void fit(ScrollBar bar, double content, double window, double step) {
        double hidden = Math.max(0, content - window);
        bar.setMax(hidden);
        bar.setValue(Math.min(hidden, bar.getValue()));
        bar.setVisibleAmount(hidden * window / Math.max(1, content));
        bar.setUnitIncrement(step);
        bar.setBlockIncrement(window);
    }

    /** A new run deletes the store of the last one a moment before its rows leave the grid. */
    static @Nullable Object value(RowView view, int line, int field) {
        try {
            return view.value(line, field);
        } catch (CancellationException storeIsGone) {
            return "…";
        }
    }

    private static Region part(String style) {
        Region part = Widgets.styled(new Region(), style);
        part.setManaged(false);
        part.setMouseTransparent(true);
        return part;
    }
}
