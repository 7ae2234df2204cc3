package dev.tenon.builtin.shape;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Schema;
import java.util.Arrays;

/**
 * Lays out a pivot's cells as rows. A cell has the fields of its row's key, the measure, the number of its column and
 * the number of its row, and the cells of one row are neighbours.
 */
final class WideRows {
    private static final int BATCH_BYTES = 1 << 20;
    private static final Batch NO_ROWS = new Batch(0);

    private final Schema schema;
    private final int keyFields;
    private final ColumnBuilder[] columns;
    private Batch cells = NO_ROWS;
    private int nextCell;
    private long currentRow = -1;
    private int rows;
    private long bytes;

    WideRows(Schema schema, int keyFields) {
        this.schema = schema;
        this.keyFields = keyFields;
        this.columns = new ColumnBuilder[schema.size()];
        Arrays.setAll(columns, field -> ColumnBuilder.of(schema.field(field), 0));
    }

    /** Whether some of the cells that were offered have yet to be laid out. */
    boolean hasCells() {
        return nextCell < cells.size();
    }

    void offer(Batch more) {
        cells = more;
        nextCell = 0;
    }

    /** Lays out cells until a batch is full, and gives that. It has no rows if the cells run out before. */
    Batch next() {
        for (; hasCells(); nextCell++) {
            long row = ((LongColumn) cells.column(keyFields + 2)).get(nextCell);
            if (row != currentRow) {
                if (rows >= Batch.ROWS || bytes >= BATCH_BYTES) {
                    return rest();
                }
                currentRow = row;
                rows++;
                bytes += (long) Long.BYTES * columns.length;
                for (int field = 0; field < keyFields; field++) {
                    columns[field].add(cells.column(field), nextCell);
                }
            }
            int field = keyFields + (int) ((LongColumn) cells.column(keyFields + 1)).get(nextCell);
            padded(field, rows - 1).add(cells.column(keyFields), nextCell);
            bytes += cells.textBytes(nextCell);
        }
        return NO_ROWS;
    }

    /** The rows that have been laid out since the last batch. */
    Batch rest() {
        Column[] built = new Column[columns.length];
        for (int field = 0; field < columns.length; field++) {
            built[field] = columns[field].size() == 0
                    ? Column.ofNulls(schema.field(field), rows)
                    : padded(field, rows).build();
            columns[field] = ColumnBuilder.of(schema.field(field), 0);
        }
        Batch batch = new Batch(rows, built);
        rows = 0;
        bytes = 0;
        return batch;
    }

    private ColumnBuilder padded(int field, int size) {
        while (columns[field].size() < size) {
            columns[field].addNull();
        }
        return columns[field];
    }
}
