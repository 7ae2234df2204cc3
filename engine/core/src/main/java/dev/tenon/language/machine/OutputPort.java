package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;

import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Combinations;
import dev.tenon.data.LongColumnBuilder;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.language.tree.Operation;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects the records that go to one output. */
final class OutputPort {
    final Row record;
    private final OutputPlan plan;
    private final Schema schema;
    private final Row cleared;
    private final int[] computed;
    private final ColumnBuilder[] builders;
    /** For each record so far, the combination that it came from. */
    private int[] sources = new int[16];

    private int size;

    OutputPort(OutputPlan plan) {
        this.plan = plan;
        this.schema = plan.schema() == null ? Schema.of("", List.of()) : plan.schema();
        this.cleared = Row.cleared(schema);
        this.record = cleared.copy();
        this.computed = IntStream.range(0, schema.size())
                .filter(i -> !plan.copies().containsKey(i)
                        && (plan.written().get(i) || FieldDefaults.isRequired(schema.field(i))))
                .toArray();
        this.builders = new ColumnBuilder[computed.length];
        newBuilders(16);
    }

    boolean isOpen() {
        return plan.schema() != null;
    }

    boolean computesNothing() {
        return computed.length == 0;
    }

    int size() {
        return size;
    }

    void add(int combination) {
        for (int i = 0; i < computed.length; i++) {
            if (builders[i] instanceof LongColumnBuilder longs) {
                long value = record.longs[computed[i]];
                if (value == NULL) {
                    longs.addNull();
                } else {
                    longs.add(value);
                }
            } else if (record.objects[computed[i]] instanceof String text) {
                ((BytesColumnBuilder) builders[i]).add(text);
            } else {
                Values.add(schema.field(computed[i]), builders[i], record.objects[computed[i]]);
            }
        }
        if (size == sources.length) {
            sources = Arrays.copyOf(sources, 2 * size);
        }
        sources[size++] = combination;
    }

    void clear() {
        for (int field : computed) {
            record.longs[field] = cleared.longs[field];
            record.objects[field] = cleared.objects[field];
        }
    }

    Batch take(@Nullable Combinations input) {
        boolean all = input != null && size == input.size();
        for (int i = 0; all && i < size; i++) {
            all = sources[i] == i;
        }
        Batch batch = batch(input, size, all);
        newBuilders(Math.min(size, Batch.ROWS));
        size = 0;
        return batch;
    }

    /** A record for each combination, where no field is computed. */
    Batch copyAll(Combinations input) {
        return batch(input, input.size(), true);
    }

    private Batch batch(@Nullable Combinations input, int rows, boolean all) {
        Column[] columns = new Column[schema.size()];
        for (int i = 0; i < computed.length; i++) {
            columns[computed[i]] = builders[i].build();
        }
        int[][] chosen = new int[input == null ? 0 : input.inputs()][];
        for (int field = 0; field < columns.length; field++) {
            Operation.ReadInput copy = plan.copies().get(field);
            if (copy == null || input == null) {
                columns[field] = columns[field] == null ? Column.ofNulls(schema.field(field), rows) : columns[field];
            } else if (all) {
                columns[field] = input.column(copy.port(), copy.field());
            } else {
                if (chosen[copy.port()] == null) {
                    chosen[copy.port()] = new int[rows];
                    Arrays.setAll(chosen[copy.port()], i -> input.row(copy.port(), sources[i]));
                }
                columns[field] = input.batch(copy.port()).column(copy.field()).gather(chosen[copy.port()], rows);
            }
        }
        return new Batch(rows, columns);
    }

    private void newBuilders(int expectedRows) {
        for (int i = 0; i < computed.length; i++) {
            builders[i] = ColumnBuilder.of(schema.field(computed[i]), expectedRows);
        }
    }
}
