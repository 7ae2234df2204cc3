package dev.tenon.rows;

import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyTable;
import dev.tenon.data.key.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Counts exactly how often each value of a field occurs, and keeps the commonest. If the distinct values do not fit in
 * the given memory, it divides them by their hash and reads the field once for each part.
 */
final class ValueCounts {
    /** @param firstRow the first that has the value */
    record Tally(int firstRow, int rows) {}

    private static final Comparator<Tally> RAREST_FIRST =
            Comparator.comparingInt(Tally::rows).thenComparingInt(tally -> -tally.firstRow);

    /** The most parts that {@link Keys#partition} tells apart. */
    private static final int MOST_PARTS = 1 << 16;

    private final Rows rows;
    private final int field;
    private final int wanted;
    private final long memory;
    private final Progress progress;
    private final KeyEncoder encoder;
    private final Queue<Tally> commonest = new PriorityQueue<>(RAREST_FIRST);
    private long distinct;

    /** @param wanted how many of the commonest values to keep */
    ValueCounts(Rows rows, int field, int wanted, long memory, Progress progress) {
        this.rows = rows;
        this.field = field;
        this.wanted = wanted;
        this.memory = memory;
        this.progress = progress;
        this.encoder = RowCheck.keysOf(rows.schema().field(field));
        int parts = 1;
        for (int part = 0; part < parts; ) {
            double fitted = count(part++, parts);
            if (fitted < 1) {
                // All parts start again, and are made small enough for the values that the remaining rows may bring.
                parts = (int) Math.min(MOST_PARTS, Math.ceil(parts / Math.max(fitted, 1e-3) * 1.1));
                part = 0;
                distinct = 0;
                commonest.clear();
            }
        }
    }

    /** Without null. */
    long distinct() {
        return distinct;
    }

    /** Without null. Of values that are equally common, the earlier comes first. */
    List<Tally> commonest() {
        List<Tally> sorted = new ArrayList<>(commonest);
        sorted.sort(RAREST_FIRST.reversed());
        return sorted;
    }

    /** Returns the share of the rows that was counted before the memory was full. */
    private double count(int part, int parts) {
        progress.expect(rows.size());
        Table table = null;
        for (int block = 0; block < rows.blocks(); block++) {
            progress.advance(rows.size(block));
            if (table != null && table.bytesHeld() > memory && parts < MOST_PARTS && rows.size(block) > 0) {
                progress.advance(rows.size() - rows.start(block));
                return (double) rows.start(block) / rows.size();
            }
            Keys keys = encoder.encode(new Batch(rows.size(block), rows.column(block, field)));
            table = table == null ? new Table(keys) : table;
            table.add(keys, rows.start(block), part, parts);
        }
        if (table != null) {
            takeCommonest(table);
        }
        return 1;
    }

    private void takeCommonest(Table table) {
        distinct += table.ids.size();
        for (int id = 0; id < table.ids.size(); id++) {
            Tally tally = new Tally(table.firstRows[id], table.counts[id]);
            if (commonest.size() < wanted || RAREST_FIRST.compare(tally, commonest.element()) > 0) {
                commonest.add(tally);
                if (commonest.size() > wanted) {
                    commonest.remove();
                }
            }
        }
    }

    /** The values of one part. */
    private static final class Table {
        final KeyTable ids;
        int[] counts = new int[1024];
        int[] firstRows = new int[1024];

        Table(Keys like) {
            ids = KeyTable.like(like, false);
        }

        void add(Keys keys, int firstRow, int part, int parts) {
            if (counts.length < ids.size() + keys.size()) {
                counts = Arrays.copyOf(counts, ids.size() + ids.size() / 2 + keys.size());
                firstRows = Arrays.copyOf(firstRows, counts.length);
            }
            // Finding a whole batch at once is quicker than adding row by row, and most values are known already.
            int[] known = parts == 1 && !ids.isAscending() ? ids.find(keys) : null;
            for (int row = 0; row < keys.size(); row++) {
                int id = known == null ? KeyTable.NONE : known[row];
                if (id == KeyTable.NONE && (parts == 1 || keys.partition(row, parts) == part)) {
                    id = ids.add(keys, row);
                }
                if (id != KeyTable.NONE && counts[id]++ == 0) {
                    firstRows[id] = firstRow + row;
                }
            }
        }

        long bytesHeld() {
            return ids.bytesHeld() + 8L * counts.length;
        }
    }
}
