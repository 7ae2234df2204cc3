package dev.tenon.builtin.group;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.spill.Spool;
import org.jspecify.annotations.Nullable;

/** One aggregate function's running state for many groups, which are numbered from 0. */
abstract class Accumulator {
    /** Makes room for this many groups. */
    abstract void grow(int groups);

    abstract void add(Column column, int row, int group);

    /** Adds each row to its group; a negative group skips the row. */
    void add(Column column, int[] groups) {
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] >= 0) {
                add(column, row, groups[row]);
            }
        }
    }

    /** As {@link #add(Column, int[])}, with the choice of how to read the field. */
    void add(Batch batch, int field, int[] groups) {
        add(batch.column(field), groups);
    }

    /** The result so far, boxed. */
    abstract @Nullable Object value(int group);

    /**
     * The results of the groups from {@code from} up to {@code to} as a column of the field, without boxing them. Null if
     * some need a conversion or a check, and so {@link #value}.
     */
    @Nullable
    Column column(Field output, int from, int to) {
        return null;
    }

    abstract long bytesHeld();

    /** The bytes of the group's result, if that varies in length. */
    int resultBytes(int group) {
        return 0;
    }

    /** Memory is full: from now on, what would make a group larger goes to the spool, if it can. */
    void spillTo(Spool spool) {}
}
