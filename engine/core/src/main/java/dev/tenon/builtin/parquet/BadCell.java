package dev.tenon.builtin.parquet;

import dev.tenon.data.Field;
import dev.tenon.data.Values;

/** A value of a batch that its field cannot hold. Whoever knows the file and the batch's first row adds them. */
final class BadCell extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int row;

    BadCell(int row, String reason) {
        super(reason);
        this.row = row;
    }

    /** @param rowsBefore the rows of the file before the batch */
    String describe(long rowsBefore, Field field) {
        return "row " + (rowsBefore + row + 1) + ", field " + Values.quoted(field.name()) + ": " + getMessage();
    }

    BadCell inRow(int other) {
        return new BadCell(other, String.valueOf(getMessage()));
    }

    BadCell rowsLater(int rows) {
        return inRow(row + rows);
    }
}
