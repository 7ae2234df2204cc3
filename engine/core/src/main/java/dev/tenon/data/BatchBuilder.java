package dev.tenon.data;

import org.jspecify.annotations.Nullable;

/** Collects records into batches. One thread uses it. */
public final class BatchBuilder {
    private static final int FIRST_CAPACITY = 64;
    private static final long FULL_BYTES = 1 << 20;

    private final Schema schema;
    private final ColumnBuilder[] columns;
    private int size;

    public BatchBuilder(Schema schema) {
        this.schema = schema;
        this.columns = new ColumnBuilder[schema.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = ColumnBuilder.of(schema.field(i), FIRST_CAPACITY);
        }
    }

    /** The builder of one field, valid until {@link #take}. Add one value to each, then call {@link #endRow}. */
    public ColumnBuilder column(int field) {
        return columns[field];
    }

    public void endRow() {
        size++;
    }

    /** Adds a record of boxed values, as {@link Values#add} takes them. */
    public void addValues(@Nullable Object... values) {
        for (int i = 0; i < columns.length; i++) {
            Values.add(schema.field(i), columns[i], values[i]);
        }
        size++;
    }

    public void addRow(Batch source, int row) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].add(source.column(i), row);
        }
        size++;
    }

    public void addRange(Batch source, int from, int to) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].addRange(source.column(i), from, to);
        }
        size += to - from;
    }

    public int size() {
        return size;
    }

    /** Whether it holds a batch's worth of rows or of bytes. */
    public boolean isFull() {
        long held = 0;
        for (int i = 0; size % 16 == 0 && i < columns.length; i++) {
            held += columns[i].bytesHeld();
        }
        return size >= Batch.ROWS || held >= FULL_BYTES;
    }

    /** The records added so far; the builder is empty again afterwards. */
    public Batch take() {
        Column[] built = new Column[columns.length];
        for (int i = 0; i < columns.length; i++) {
            built[i] = columns[i].build();
            columns[i] = ColumnBuilder.of(schema.field(i), Math.min(size, Batch.ROWS));
        }
        Batch batch = new Batch(size, built);
        size = 0;
        return batch;
    }
}
