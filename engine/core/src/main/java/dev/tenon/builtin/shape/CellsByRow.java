package dev.tenon.builtin.shape;

import dev.tenon.builtin.sort.Sorter;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.LongColumn;
import dev.tenon.data.key.GroupStarts;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.data.key.KeyTable;
import dev.tenon.data.key.Keys;
import dev.tenon.data.spill.Reservation;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a pivot's cells so that those of one row are neighbours, and rows are in order of first appearance. Each cell
 * gets its row's number as a last field. A table in memory gives those numbers while the budget lasts. The cells of
 * further rows are first sorted by their key, and numbered by the first cell of each key.
 */
final class CellsByRow {
    /** A table's arrays double when they grow, and the old ones live until they are copied. */
    private static final int GROWTH = 3;

    private final KeyEncoder rowKey;
    private final Reservation memory;
    private final Sorter byKey;
    private final GroupStarts starts;
    private final Sorter byRow;
    private @Nullable KeyTable table;
    private boolean full;
    private boolean numbered;
    private long cells;
    private long currentRow;

    CellsByRow(PivotSpec spec, OperatorContext context) {
        this.rowKey = KeyCodec.encoder(
                spec.cells(),
                IntStream.range(0, spec.rowKey().size())
                        .mapToObj(field -> new KeyPart(field, false))
                        .toList(),
                Set.of());
        this.memory = context.newReservation();
        this.byKey = new Sorter(context, rowKey);
        this.starts = new GroupStarts(rowKey, true);
        this.byRow = Sorter.byLastField(context);
    }

    /** Takes cells that start with the fields of the row's key. */
    void add(Batch batch) {
        Keys keys = rowKey.encode(batch);
        table = table == null ? KeyTable.like(keys, true) : table;
        int[] ids = full ? table.find(keys) : table.add(keys);
        // A cell's own number is never less than the table's size, so the later rows sort after those in the table.
        long[] numbers = new long[ids.length];
        Arrays.setAll(numbers, cell -> ids[cell] == KeyTable.NONE ? cells + cell : ids[cell]);
        Batch tagged = batch.with(new LongColumn(ids.length, numbers, null));
        if (full) {
            byRow.add(where(tagged, cell -> ids[cell] != KeyTable.NONE));
            byKey.add(where(tagged, cell -> ids[cell] == KeyTable.NONE));
        } else {
            byRow.add(tagged);
            full = !memory.tryGrow(Math.max(0, GROWTH * table.bytesHeld() - memory.held()));
        }
        cells += ids.length;
    }

    /** One step of handing over the sorted cells; {@link Step#DONE} after the last. */
    Step drain(Consumer<Batch> receiver) {
        if (!numbered) {
            table = null;
            memory.release();
            Step step = byKey.drain(this::numberByFirstCell);
            numbered = step == Step.DONE;
            return numbered ? Step.AGAIN : step;
        }
        return byRow.drain(receiver);
    }

    long bytesSpilled() {
        return byKey.bytesSpilled() + byRow.bytesSpilled();
    }

    private void numberByFirstCell(Batch sorted) {
        boolean[] first = starts.mark(sorted);
        LongColumn own = (LongColumn) sorted.column(sorted.width() - 1);
        long[] numbers = new long[first.length];
        for (int cell = 0; cell < numbers.length; cell++) {
            currentRow = first[cell] ? own.get(cell) : currentRow;
            numbers[cell] = currentRow;
        }
        byRow.add(sorted.withoutLast().with(new LongColumn(numbers.length, numbers, null)));
    }

    private static Batch where(Batch batch, IntPredicate wanted) {
        int[] rows = IntStream.range(0, batch.size()).filter(wanted).toArray();
        return batch.gather(rows, rows.length);
    }
}
