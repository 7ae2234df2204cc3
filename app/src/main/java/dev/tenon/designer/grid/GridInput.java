package dev.tenon.designer.grid;

import dev.tenon.data.Values;
import dev.tenon.designer.ui.Widgets;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.Tooltip;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/** What the mouse and the keys do in the grid. */
final class GridInput {
    private static final int LONGEST_TOOLTIP = 2000;

    private final RowGrid grid;
    private final Tooltip wholeValue = Widgets.tooltip("");
    private boolean selecting;

    GridInput(RowGrid grid) {
        this.grid = grid;
        grid.setOnMousePressed(this::press);
        grid.setOnMouseDragged(this::drag);
        grid.setOnMouseMoved(this::point);
        grid.setOnMouseClicked(event -> {
            if (selecting && event.getClickCount() == 2) {
                grid.actions.explainRow();
            }
        });
        grid.setOnScroll(this::scroll);
        grid.setOnKeyPressed(this::key);
        grid.setOnContextMenuRequested(this::menu);
    }

    private void press(MouseEvent event) {
        grid.actions.hideMenu();
        boolean onRows = grid.isOnRows(event.getX(), event.getY());
        selecting = onRows && event.getButton() == MouseButton.PRIMARY;
        if (!onRows) {
            return;
        }
        grid.requestFocus();
        // The tabs around the grid would take the focus back.
        event.consume();
        CellRange.Cell cell = grid.cellAt(event.getX(), event.getY());
        CellRange earlier = grid.selection().orElse(null);
        if (!selecting && earlier != null && earlier.cells().contains(cell.line(), cell.field())) {
            grid.actions.pointAt(cell);
            return;
        }
        if (cell.field() < 0) {
            int first =
                    event.isShiftDown() && earlier != null ? earlier.anchor().line() : cell.line();
            grid.select(new CellRange(
                    new CellRange.Cell(first, grid.columns.count() - 1), new CellRange.Cell(cell.line(), 0)));
        } else {
            grid.select(cell, event.isShiftDown());
        }
        grid.selection().ifPresent(range -> grid.actions.pointAt(range.focus()));
    }

    private void drag(MouseEvent event) {
        if (selecting && !event.isStillSincePress()) {
            grid.select(grid.cellAt(event.getX(), event.getY()), true);
        }
    }

    /** A value that is cut short shows whole in a tooltip. */
    private void point(MouseEvent event) {
        CellRange.Cell cell = grid.cellAt(event.getX(), event.getY());
        if (grid.isOnRows(event.getX(), event.getY()) && grid.columns.isCut(cell.line() - grid.top(), cell.field())) {
            grid.view()
                    .ifPresent(view -> wholeValue.setText(ValueTexts.cut(
                            Values.text(RowGrid.value(view, cell.line(), cell.field())), LONGEST_TOOLTIP)));
            Tooltip.install(grid, wholeValue);
        } else {
            wholeValue.hide();
            Tooltip.uninstall(grid, wholeValue);
        }
    }

    private void scroll(ScrollEvent event) {
        move(grid.down, -event.getDeltaY() * 1.65 / GridColumn.ROW_HEIGHT);
        move(grid.across, -event.getDeltaX());
        event.consume();
    }

    private static void move(ScrollBar bar, double by) {
        bar.setValue(Math.max(0, Math.min(bar.getMax(), bar.getValue() + by)));
    }

    private void menu(ContextMenuEvent event) {
        if (event.isKeyboardTrigger()) {
            grid.selection().ifPresent(range -> grid.actions.pointAt(range.focus()));
        }
        grid.actions.showMenu(event.getScreenX(), event.getScreenY());
        event.consume();
    }

    private void key(KeyEvent event) {
        if (!event.getTarget().equals(grid) || grid.lines() == 0) {
            return;
        }
        CellRange.Cell at = grid.selection().map(CellRange::focus).orElse(new CellRange.Cell(grid.top(), 0));
        if (command(event, at) || (!event.isAltDown() && moved(event, at))) {
            event.consume();
        }
    }

    private boolean command(KeyEvent event, CellRange.Cell at) {
        boolean shortcut = event.isShortcutDown() && !event.isShiftDown();
        Runnable command =
                switch (event.getCode()) {
                    case A -> shortcut ? this::selectAll : null;
                    case C -> shortcut ? grid.actions::copySelection : null;
                    case T -> shortcut && grid.selection().isPresent() ? () -> grid.actions.trace(at) : null;
                    case ENTER -> grid.actions::explainRow;
                    case S -> event.isShortcutDown() ? null : () -> grid.actions.sort(at.field(), event.isShiftDown());
                    case DOWN ->
                        event.isAltDown()
                                ? () -> grid.columns.head(at.field()).ifPresent(ColumnHead::showFilter)
                                : null;
                    default -> null;
                };
        if (command != null) {
            command.run();
        }
        return command != null;
    }

    private void selectAll() {
        grid.select(new CellRange(
                new CellRange.Cell(grid.lines() - 1, grid.columns.count() - 1), new CellRange.Cell(0, 0)));
    }

    /** With Ctrl, a key goes all the way. */
    private boolean moved(KeyEvent event, CellRange.Cell at) {
        boolean far = event.isShortcutDown();
        int step = grid.selection().isEmpty() ? 0 : 1;
        int lastField = grid.columns.count() - 1;
        CellRange.Cell to =
                switch (event.getCode()) {
                    case UP -> new CellRange.Cell(far ? 0 : at.line() - step, at.field());
                    case DOWN -> new CellRange.Cell(far ? grid.lines() : at.line() + step, at.field());
                    case LEFT -> new CellRange.Cell(at.line(), far ? 0 : at.field() - step);
                    case RIGHT -> new CellRange.Cell(at.line(), far ? lastField : at.field() + step);
                    case PAGE_UP -> new CellRange.Cell(at.line() - grid.page(), at.field());
                    case PAGE_DOWN -> new CellRange.Cell(at.line() + grid.page(), at.field());
                    case HOME -> new CellRange.Cell(far ? 0 : at.line(), 0);
                    case END -> new CellRange.Cell(far ? grid.lines() : at.line(), lastField);
                    default -> null;
                };
        if (to != null) {
            grid.select(to, event.isShiftDown());
        }
        return to != null;
    }
}
