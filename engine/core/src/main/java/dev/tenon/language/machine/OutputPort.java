package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;
import static java.util.Objects.requireNonNull;

import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.Combinations;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumnBuilder;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.WideDecimalBuilder;
import dev.tenon.language.tree.Operation;
import java.math.BigDecimal;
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
    /** The computed fields that are stored as longs, and their values so far. */
    private final int[] longFields;

    private final LongColumnBuilder[] longs;

    /** The other computed fields. Each has a builder in one of the next two arrays. */
    private final int[] objectFields;

    private final @Nullable BytesColumnBuilder[] texts;
    private final @Nullable WideDecimalBuilder[] decimals;

    /** For each record so far, the combination that it came from. */
    private int[] sources = new int[16];

    private int size;

    OutputPort(OutputPlan plan) {
        this.plan = plan;
        this.schema = plan.schema() == null ? Schema.of("", List.of()) : plan.schema();
        this.cleared = Row.cleared(schema);
        this.record = cleared.copy();
        int[] computed = IntStream.range(0, schema.size())
                .filter(i -> !plan.copies().containsKey(i)
                        && (plan.written().get(i) || FieldDefaults.isRequired(schema.field(i))))
                .toArray();
        this.longFields = IntStream.of(computed)
                .filter(i -> schema.field(i).storedAsLong())
                .toArray();
        this.objectFields = IntStream.of(computed)
                .filter(i -> !schema.field(i).storedAsLong())
                .toArray();
        this.longs = new LongColumnBuilder[longFields.length];
        this.texts = new BytesColumnBuilder[objectFields.length];
        this.decimals = new WideDecimalBuilder[objectFields.length];
        newBuilders(16);
    }

    boolean isOpen() {
        return plan.schema() != null;
    }

    boolean computesNothing() {
        return longFields.length + objectFields.length == 0;
    }

    int size() {
        return size;
    }

    void add(int combination) {
        for (int i = 0; i < longFields.length; i++) {
            long value = record.longs[longFields[i]];
            if (value == NULL) {
                longs[i].addNull();
            } else {
                longs[i].add(value);
            }
        }
        for (int i = 0; i < objectFields.length; i++) {
            Object value = record.objects[objectFields[i]];
            WideDecimalBuilder wide = decimals[i];
            if (wide != null) {
                wide.add((BigDecimal) value);
            } else if (value instanceof String text) {
                requireNonNull(texts[i]).add(text);
            } else {
                Values.add(schema.field(objectFields[i]), requireNonNull(texts[i]), value);
            }
        }
        if (size == sources.length) {
            sources = Arrays.copyOf(sources, 2 * size);
        }
        sources[size++] = combination;
    }

    void clear() {
        for (int field : longFields) {
            record.longs[field] = cleared.longs[field];
        }
        for (int field : objectFields) {
            record.objects[field] = cleared.objects[field];
        }
    }

    Batch take(@Nullable Combinations input) {
        boolean all = input != null && size == input.size();
        for (int i = 0; all && i < size; i++) {
            all = sources[i] == i;
        }
        Batch batch = batch(input, size, all);
        // The next batch is likely of about this size. A little more room saves growing each builder near its end.
        newBuilders(Math.min(size + size / 8, 4 * Batch.ROWS));
        size = 0;
        return batch;
    }

    /** A record for each combination, where no field is computed. */
    Batch copyAll(Combinations input) {
        return batch(input, input.size(), true);
    }

    private Batch batch(@Nullable Combinations input, int rows, boolean all) {
        Column[] columns = new Column[schema.size()];
        for (int i = 0; i < longFields.length; i++) {
            columns[longFields[i]] = longs[i].build();
        }
        for (int i = 0; i < objectFields.length; i++) {
            WideDecimalBuilder wide = decimals[i];
            columns[objectFields[i]] =
                    wide != null ? wide.build() : requireNonNull(texts[i]).build();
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
        Arrays.setAll(longs, i -> new LongColumnBuilder(expectedRows));
        for (int i = 0; i < objectFields.length; i++) {
            Field field = schema.field(objectFields[i]);
            if (field.type() == FieldType.DECIMAL) {
                decimals[i] = new WideDecimalBuilder(field, expectedRows);
            } else {
                texts[i] = new BytesColumnBuilder(expectedRows, 8 * expectedRows);
            }
        }
    }
}
