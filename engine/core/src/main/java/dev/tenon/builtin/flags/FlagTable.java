package dev.tenon.builtin.flags;

import dev.tenon.component.OperatorContext;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.key.Keys;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns sorted pairs of key and flag number into one record per key. */
final class FlagTable {
    /** The most cells in one output batch. With many flags, a batch gets fewer rows. */
    private static final int CELLS = 1 << 17;

    private static final int COUNTED_COMBINATIONS = 20_000;
    private static final int REPORTED_COMBINATIONS = 64;
    private static final Field FLAG = Field.of("", FieldType.INTEGER);

    private record Built(Batch rows, int keys, Map<BitSet, Long> combinations) {}

    private final FlagJoin.Job job;
    private final OperatorContext context;
    private final int keysPerBatch;
    private final Map<BitSet, Long> combinations = new HashMap<>();
    private Batch pairs = Batch.ofNulls(FlagOperator.PAIR, 0);
    private Keys keys = FlagOperator.KEY.encode(pairs);
    private int position;
    private long keyCount;
    private long selected;

    FlagTable(FlagJoin.Job job, OperatorContext context) {
        this.job = job;
        this.context = context;
        this.keysPerBatch = Math.max(1, Math.min(context.batchRows(), CELLS / (job.shown().length + 1)));
    }

    /** Takes the next pairs, once {@link #advance} has no more to do. */
    void add(Batch next) {
        // The last key's pairs wait here for the rest of that key. A file may repeat a key any number of times, so only
        // one pair per flag is kept.
        BitSet seen = new BitSet();
        int[] waiting = new int[pairs.size() - position];
        int count = 0;
        for (int row = position; row < pairs.size(); row++) {
            int flag = (int) ((LongColumn) pairs.column(1)).get(row) + 1;
            waiting[count] = row;
            count += seen.get(flag) ? 0 : 1;
            seen.set(flag);
        }
        pairs = Batch.concat(List.of(pairs.gather(waiting, count), next));
        keys = FlagOperator.KEY.encode(pairs);
        position = 0;
    }

    /** Forks the records of some keys that are complete. False if there are none. */
    boolean advance(boolean last) {
        int[] starts = new int[keysPerBatch + 1];
        int count = 0;
        starts[0] = position;
        for (int row = position + 1; row <= pairs.size() && count < keysPerBatch; row++) {
            if (row == pairs.size() ? last : keys.compare(row, keys, row - 1) != 0) {
                starts[++count] = row;
            }
        }
        position = starts[count];
        if (count > 0) {
            Batch source = pairs;
            int[] bounds = Arrays.copyOf(starts, count + 1);
            context.fork(() -> build(source, bounds), this::deliver);
        }
        return count > 0;
    }

    FlagReport report() {
        return new FlagReport(
                keyCount,
                selected,
                combinations.entrySet().stream()
                        .sorted(Map.Entry.<BitSet, Long>comparingByValue()
                                .reversed()
                                .thenComparing(entry -> entry.getKey().toLongArray(), Arrays::compare))
                        .limit(REPORTED_COMBINATIONS)
                        .map(entry -> new FlagReport.Combination(
                                entry.getKey().stream()
                                        .mapToObj(job.names()::get)
                                        .toList(),
                                entry.getValue(),
                                FlagCondition.exactly(entry.getKey(), job.names())))
                        .toList());
    }

    private Built build(Batch source, int[] bounds) {
        int count = bounds.length - 1;
        long[] numbers = ((LongColumn) source.column(1)).values();
        long[][] values = new long[job.names().size()][];
        Map<BitSet, Long> seen = new HashMap<>();
        BitSet flags = new BitSet();
        int[] firstRows = new int[count];
        int rows = 0;
        for (int key = 0; key < count; key++) {
            flags.clear();
            for (int row = bounds[key]; row < bounds[key + 1]; row++) {
                if (numbers[row] != BaseFile.PRESENT) {
                    flags.set((int) numbers[row]);
                }
            }
            if (context.explains()) {
                seen.merge((BitSet) flags.clone(), 1L, Long::sum);
            }
            if (job.where().test(flags)) {
                for (int flag = flags.nextSetBit(0); flag >= 0; flag = flags.nextSetBit(flag + 1)) {
                    values[flag] = values[flag] == null ? new long[count] : values[flag];
                    values[flag][rows] = 1;
                }
                firstRows[rows++] = bounds[key];
            }
        }
        Column[] columns = new Column[job.shown().length + 1];
        columns[0] = source.column(0).gather(firstRows, rows);
        for (int i = 1; i < columns.length; i++) {
            columns[i] = column(values[job.shown()[i - 1]], rows);
        }
        return new Built(new Batch(rows, columns), count, seen);
    }

    private static Column column(long @Nullable [] values, int rows) {
        if (values == null) {
            return Column.ofNulls(FLAG, rows);
        }
        boolean[] nulls = new boolean[rows];
        for (int row = 0; row < rows; row++) {
            nulls[row] = values[row] == 0;
        }
        return new LongColumn(rows, values, nulls);
    }

    private void deliver(Built built) {
        keyCount += built.keys;
        selected += built.rows.size();
        built.combinations.forEach((flags, count) -> {
            if (combinations.size() < COUNTED_COMBINATIONS || combinations.containsKey(flags)) {
                combinations.merge(flags, count, Long::sum);
            }
        });
        context.emit(0, built.rows);
    }
}
