package dev.tenon.designer.grid;

import dev.tenon.rows.RowExport;

/** The selected cells: the rectangle from the cell where the selection began to the one that has the focus. */
record CellRange(Cell anchor, Cell focus) {
    record Cell(int line, int field) {
        /** The nearest cell in a grid of this size. */
        Cell within(int lines, int fields) {
            return new Cell(Math.max(0, Math.min(line, lines - 1)), Math.max(0, Math.min(field, fields - 1)));
        }
    }

    RowExport.Cells cells() {
        return new RowExport.Cells(
                Math.min(anchor.line, focus.line),
                Math.max(anchor.line, focus.line) + 1,
                Math.min(anchor.field, focus.field),
                Math.max(anchor.field, focus.field) + 1);
    }
}
