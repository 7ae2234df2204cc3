package dev.tenon.builtin.group;

import dev.tenon.data.Batch;
import dev.tenon.data.Bytes;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.key.KeyTable;
import dev.tenon.data.key.Keys;
import dev.tenon.data.spill.Spool;
import dev.tenon.data.text.Converter;
import dev.tenon.data.text.Notation;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The groups of an aggregation in memory, in order of first appearance. */
final class Groups {
    private static final long RESULT_BYTES = 1 << 20;

    private final Aggregation aggregation;
    private final List<Measure> measures;
    private final List<Converter> converters;
    private final @Nullable Accumulator[] accumulators;
    private @Nullable KeyTable table;
    private int capacity;

    Groups(Aggregation aggregation) {
        this.aggregation = aggregation;
        this.measures = aggregation.measures();
        this.converters = measures.stream()
                .map(measure -> new Converter(measure.output(), Notation.of(".", ""), RoundingMode.HALF_UP))
                .toList();
        this.accumulators = new Accumulator[measures.size()];
        for (int i = 0; i < accumulators.length; i++) {
            AggregateFunction function = measures.get(i).function();
            accumulators[i] = function == null
                    ? null
                    : function.start(aggregation.input().field(measures.get(i).field()));
        }
        grow(1);
    }

    int size() {
        return table == null ? 0 : table.size();
    }

    long bytesHeld() {
        return (table == null ? 0 : table.bytesHeld())
                + Arrays.stream(accumulators)
                        .filter(Objects::nonNull)
                        .mapToLong(Accumulator::bytesHeld)
                        .sum();
    }

    /** See {@link Accumulator#spillTo}. */
    void spillTo(Spool spool) {
        Arrays.stream(accumulators).filter(Objects::nonNull).forEach(accumulator -> accumulator.spillTo(spool));
    }

    /** Where a batch of results that starts at {@code from} ends: at {@code limit}, or earlier if they are wide. */
    int batchEnd(int from, int limit) {
        int end = from;
        for (long bytes = 0; end < limit && bytes < RESULT_BYTES; end++) {
            for (Accumulator accumulator : accumulators) {
                bytes += accumulator == null ? 0 : accumulator.resultBytes(end);
            }
        }
        return end;
    }

    /** Adds the rows, and gives each one's group: -1 if it has none and {@code mayGrow} is false. */
    int[] add(Batch batch, boolean mayGrow) {
        int[] groups = groupsOf(batch, mayGrow);
        for (int i = 0; i < accumulators.length; i++) {
            Accumulator accumulator = accumulators[i];
            Measure measure = measures.get(i);
            if (accumulator != null) {
                accumulator.add(
                        batch,
                        measure.field(),
                        measure.marker() < 0 ? groups : marked(groups, batch.column(measure.marker())));
            }
        }
        return groups;
    }

    /** Adds the rows, and gives for each the result of its group up to and with it. */
    Batch addRolling(Batch batch) {
        int[] groups = groupsOf(batch, true);
        Column[] columns = new Column[accumulators.length];
        for (int i = 0; i < columns.length; i++) {
            Accumulator accumulator = accumulators[i];
            int field = measures.get(i).field();
            columns[i] = converted(i, groups.length, row -> {
                if (accumulator != null) {
                    accumulator.add(batch.column(field), row, groups[row]);
                }
                return groups[row];
            });
        }
        return new Batch(groups.length, columns);
    }

    /** The results of the groups from {@code from} up to {@code to}. Any thread, while no rows are added. */
    Batch results(int from, int to) {
        Column[] columns = new Column[accumulators.length];
        for (int i = 0; i < columns.length; i++) {
            Accumulator accumulator = accumulators[i];
            Column direct = accumulator == null
                    ? null
                    : accumulator.column(measures.get(i).output(), from, to);
            columns[i] = direct != null ? direct : converted(i, to - from, row -> from + row);
        }
        return new Batch(to - from, columns);
    }

    private Column converted(int index, int rows, IntUnaryOperator groupOfRow) {
        Accumulator accumulator = accumulators[index];
        Measure measure = measures.get(index);
        ColumnBuilder column = ColumnBuilder.of(measure.output(), rows);
        for (int row = 0; row < rows; row++) {
            Object value = accumulator == null ? measure.constant() : accumulator.value(groupOfRow.applyAsInt(row));
            measure.checkWholePart(value);
            converters.get(index).addOrFail(column, value);
        }
        return column.build();
    }

    private int[] groupsOf(Batch batch, boolean mayGrow) {
        Keys keys = aggregation.key().encode(batch);
        table = table == null ? KeyTable.like(keys, aggregation.nullsEqual()) : table;
        // A null that equals nothing gets its group in the loop below, so later rows must not get theirs before it.
        int[] groups = mayGrow && table.isAscending() && !keys.mayHaveNulls() ? table.add(keys) : table.find(keys);
        for (int row = 0; mayGrow && row < groups.length; row++) {
            if (groups[row] == KeyTable.NONE) {
                int added = table.add(keys, row);
                groups[row] = added == KeyTable.NONE ? table.skipId() : added;
            }
        }
        if (table.size() > capacity) {
            grow(Bytes.grown(capacity, table.size()));
        }
        return groups;
    }

    private static int[] marked(int[] groups, Column marker) {
        int[] marked = new int[groups.length];
        Arrays.setAll(marked, row -> marker.isNull(row) ? -1 : groups[row]);
        return marked;
    }

    private void grow(int groups) {
        capacity = groups;
        Arrays.stream(accumulators).filter(Objects::nonNull).forEach(accumulator -> accumulator.grow(groups));
    }
}
