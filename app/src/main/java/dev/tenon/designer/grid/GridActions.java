package dev.tenon.designer.grid;

import dev.tenon.data.Values;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.Notice;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.RowBrowser;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.rows.ColumnProfile;
import dev.tenon.rows.RowExport;
import dev.tenon.rows.RowOrigin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.jspecify.annotations.Nullable;

/** What the menus of the grid do with its rows: copy, save, trace and explain. */
public final class GridActions {
    private final OpenGraph open;
    private final Dialogs dialogs;
    private final RowGrid grid;
    private final IntConsumer explain;
    private final ContextMenu menu = new ContextMenu();
    private CellRange.@Nullable Cell pointed;

    GridActions(OpenGraph open, Dialogs dialogs, RowGrid grid, IntConsumer explain) {
        this.open = open;
        this.dialogs = dialogs;
        this.grid = grid;
        this.explain = explain;
    }

    /** Whether code made or chose the rows in view. */
    public boolean canExplain() {
        return open.browser
                .shown()
                .flatMap(shown -> shown.source()
                        .ranPlan()
                        .or(open.checker::plan)
                        .flatMap(plan -> RowOrigin.codeOf(plan, shown.source().stored())))
                .isPresent();
    }

    public void explainRow() {
        if (canExplain() && grid.lines() > 0) {
            explain.accept(grid.focusedLine().orElse(grid.top()));
        }
    }

    /** The items name the rows that they take, so that a part is never mistaken for the whole. */
    public List<MenuItem> exportItems() {
        return open.browser
                .shown()
                .map(shown -> List.of(
                        item(
                                "Copy " + extent(shown) + " with the header",
                                () -> copy(shown, RowExport.Cells.all(shown.view()), true)),
                        item("Save " + extent(shown) + " as CSV…", () -> save(shown, ".csv")),
                        item("Save " + extent(shown) + " as xlsx…", () -> save(shown, ".xlsx"))))
                .orElse(List.of());
    }

    void pointAt(CellRange.Cell cell) {
        pointed = cell;
    }

    void sort(int field, boolean further) {
        open.browser.cycleSort(field, further);
    }

    void trace(CellRange.Cell cell) {
        grid.view()
                .ifPresent(view -> Optional.ofNullable(RowGrid.value(view, cell.line(), cell.field()))
                        .ifPresent(value -> open.tracer.trace(
                                Values.text(value),
                                view.schema().field(cell.field()).name())));
    }

    void copySelection() {
        open.browser.shown().ifPresent(shown -> grid.selection().ifPresent(range -> copy(shown, range.cells(), false)));
    }

    void showMenu(double screenX, double screenY) {
        List<MenuItem> items = new ArrayList<>();
        CellRange.Cell cell = grid.selection().isPresent() ? pointed : null;
        RowBrowser.Shown shown = open.browser.shown().orElse(null);
        if (cell != null && shown != null && cell.line() < grid.lines() && cell.field() < grid.columns.count()) {
            items.addAll(cellItems(shown, cell));
        }
        items.addAll(exportItems());
        menu.getItems().setAll(items);
        menu.show(grid, screenX, screenY);
    }

    void hideMenu() {
        menu.hide();
    }

    private List<MenuItem> cellItems(RowBrowser.Shown shown, CellRange.Cell cell) {
        Object value = RowGrid.value(shown.view(), cell.line(), cell.field());
        List<MenuItem> items = new ArrayList<>();
        if (value != null) {
            items.add(item("Where did this value go?", () -> trace(cell)));
        }
        if (canExplain()) {
            items.add(item("Why is this value what it is?", () -> explain.accept(cell.line())));
        }
        items.add(item(
                "Show only this value",
                () -> open.browser.filter(cell.field(), List.of(ColumnProfile.is(cell.field(), value)))));
        items.add(new SeparatorMenuItem());
        items.addAll(new ColumnMenu(
                        open, shown.source().output(), shown.view().schema().field(cell.field()))
                .valueItems(value));
        items.add(new SeparatorMenuItem());
        items.add(item("Copy", this::copySelection));
        return items;
    }

    private void copy(RowBrowser.Shown shown, RowExport.Cells cells, boolean withHeader) {
        open.searches.start(
                "Copying",
                progress -> RowExport.asText(shown.view(), cells, withHeader, progress),
                text -> {
                    Widgets.copy(text);
                    if (cells.lines() == shown.view().size() && !shown.source().whole()) {
                        open.notice.set(Notice.info("Copied " + extent(shown) + ". The output has more."));
                    }
                },
                failure -> failure.ifPresent(open::report));
    }

    private void save(RowBrowser.Shown shown, String ending) {
        String name = Nodes.label(open.document.graph(), shown.source().output().node())
                .replaceAll("[^\\p{L}\\p{N} _-]", "_");
        dialogs.chooseTarget("Save " + extent(shown), open.document.folder().resolve(name + " rows" + ending))
                .map(chosen -> String.valueOf(chosen.getFileName()).contains(".")
                        ? chosen
                        : chosen.resolveSibling(chosen.getFileName() + ending))
                .ifPresent(file -> open.searches.start(
                        "Saving",
                        progress -> {
                            RowExport.save(shown.view(), file, progress);
                            return file;
                        },
                        saved -> open.notice.set(Notice.info("Saved " + extent(shown) + " as " + saved)),
                        failure -> failure.ifPresent(message -> open.report("Not saved: " + message))));
    }

    private static String extent(RowBrowser.Shown shown) {
        int size = shown.view().size();
        boolean whole = shown.source().whole();
        if (shown.query().filters().isEmpty()) {
            return (whole ? size == 1 ? "the " : "all " : "only the first ") + Figures.count(size, "row");
        }
        return "the " + Figures.count(size, "matching row")
                + (whole
                        ? ""
                        : " among the first "
                                + Figures.count(shown.source().rows().size()));
    }

    private static MenuItem item(String label, Runnable action) {
        MenuItem item = new MenuItem(label);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }
}
