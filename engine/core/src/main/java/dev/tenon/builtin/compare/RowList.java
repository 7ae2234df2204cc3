package dev.tenon.builtin.compare;

import dev.tenon.data.Batch;
import java.util.Arrays;

/** Some rows of one batch, in the order in which they were added. */
final class RowList {
    private final Batch batch;
    private int[] rows = new int[16];
    private int count;

    RowList(Batch batch) {
        this.batch = batch;
    }

    void add(int row) {
        rows = count < rows.length ? rows : Arrays.copyOf(rows, 2 * count);
        rows[count++] = row;
    }

    Batch gather() {
        return batch.gather(rows, count);
    }
}
