package dev.tenon.builtin.db;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes whole rows ready for a table or a statement. Thread-safe. */
final class RowFit {
    /**
     * @param rows those that fit, as they are sent
     * @param origins the position of each in the batch that they came from; null if all fit
     * @param faults by position in that batch, why the others do not
     */
    record Fitted(Batch rows, int @Nullable [] origins, SortedMap<Integer, String> faults) {
        int origin(int row) {
            return origins == null ? row : origins[row];
        }
    }

    private final List<ColumnFit> columns;
    private final Schema sent;

    RowFit(Schema input, List<ColumnFit> columns) {
        this.columns = columns;
        this.sent =
                Schema.of(input.name(), columns.stream().map(ColumnFit::sent).toList());
    }

    Schema sent() {
        return sent;
    }

    /** @param batch a column for each of this one's */
    Fitted apply(Batch batch) {
        SortedMap<Integer, String> faults = new TreeMap<>();
        Column[] fitted = new Column[columns.size()];
        Arrays.setAll(
                fitted, i -> columns.get(i).apply(batch.column(i), (reason, row) -> faults.putIfAbsent(row, reason)));
        Batch all = new Batch(batch.size(), fitted);
        if (faults.isEmpty()) {
            return new Fitted(all, null, faults);
        }
        int[] good = IntStream.range(0, batch.size())
                .filter(row -> !faults.containsKey(row))
                .toArray();
        return new Fitted(all.gather(good, good.length), good, faults);
    }
}
