package dev.tenon.rows;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Schema;
import dev.tenon.runtime.Sample;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Rows that can be read in any order. They lie in <em>blocks</em> of neighbours, which is the quick way to read many.
 * They never change, and any thread may read them.
 */
public interface Rows {
    static Rows of(Sample sample) {
        return new SampleRows(sample);
    }

    Schema schema();

    int blocks();

    /** The first row of a block. For {@link #blocks} it is the number of rows. */
    int start(int block);

    Column column(int block, int field);

    @Nullable
    Object value(int row, int field);

    default int size() {
        return start(blocks());
    }

    /** Where a row stands among all rows of its output, counted from 0. */
    default int place(int row) {
        return row;
    }

    default int size(int block) {
        return start(block + 1) - start(block);
    }

    /** The block that holds this row. Blocks may be empty. */
    default int blockOf(int row) {
        int low = 0;
        int high = blocks() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (start(middle) <= row) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** A block in which the other fields are null. */
    default Batch batch(int block, BitSet fields) {
        Column[] columns = new Column[schema().size()];
        for (int field = 0; field < columns.length; field++) {
            columns[field] =
                    fields.get(field) ? column(block, field) : Column.ofNulls(schema().field(field), size(block));
        }
        return new Batch(size(block), columns);
    }

    default Batch batch(int block) {
        BitSet all = new BitSet();
        all.set(0, schema().size());
        return batch(block, all);
    }

    /** A batch of one row. */
    default Batch row(int row) {
        int block = blockOf(row);
        return batch(block).slice(row - start(block), row - start(block) + 1);
    }
}
