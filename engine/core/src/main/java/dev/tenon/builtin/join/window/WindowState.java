package dev.tenon.builtin.join.window;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Batch;
import dev.tenon.data.key.Keys;
import dev.tenon.data.key.RowKey;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows of one stream that the other can still match, by key and time. */
final class WindowState {
    /** One row. It holds its whole batch, whose rows expire at about the same time. */
    static final class Row {
        final Batch batch;
        final int index;
        final RowKey key;
        final long time;
        final long number;
        boolean matched;

        Row(Batch batch, int index, Keys keys, long time, long number) {
            this.batch = batch;
            this.index = index;
            this.key = new RowKey(keys, index);
            this.time = time;
            this.number = number;
        }
    }

    private final Map<RowKey, NavigableMap<Long, Queue<Row>>> byKey = new HashMap<>();
    private final Queue<Row> byTime =
            new PriorityQueue<>(Comparator.<Row>comparingLong(row -> row.time).thenComparingLong(row -> row.number));

    int size() {
        return byTime.size();
    }

    void add(Row row) {
        byKey.computeIfAbsent(row.key, key -> new TreeMap<>())
                .computeIfAbsent(row.time, time -> new ArrayDeque<>(2))
                .add(row);
        byTime.add(row);
    }

    /** The rows with this row's key from one time to another, both included, in time order. */
    List<Row> near(Row other, long from, long to) {
        NavigableMap<Long, Queue<Row>> rows = byKey.get(other.key);
        return rows == null
                ? List.of()
                : rows.subMap(from, true, to, true).values().stream()
                        .flatMap(Queue::stream)
                        .toList();
    }

    /** Removes and gives the oldest row, if it lies before this time. */
    @Nullable
    Row expire(long time) {
        Row row = byTime.peek();
        if (row == null || row.time >= time) {
            return null;
        }
        NavigableMap<Long, Queue<Row>> rows = requireNonNull(byKey.get(row.key));
        Queue<Row> oldest = rows.firstEntry().getValue();
        oldest.remove();
        if (oldest.isEmpty()) {
            rows.pollFirstEntry();
        }
        if (rows.isEmpty()) {
            byKey.remove(row.key);
        }
        return byTime.remove();
    }
}
