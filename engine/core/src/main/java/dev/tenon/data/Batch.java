package dev.tenon.data;

import java.util.Arrays;
import java.util.List;

/** Some records of one schema, a column per field. A batch never changes. */
public final class Batch {
    /** The number of rows that operators aim for. A batch may hold more or fewer. */
    public static final int ROWS = 4096;

    private final int size;
    private final Column[] columns;

    /** Takes ownership of the array. */
    public Batch(int size, Column... columns) {
        this.size = size;
        this.columns = columns;
    }

    /** Rows in which every field is null. */
    public static Batch ofNulls(Schema schema, int size) {
        Column[] columns = new Column[schema.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = Column.ofNulls(schema.field(i), size);
        }
        return new Batch(size, columns);
    }

    /** All rows of one or more batches, in order. */
    public static Batch concat(List<Batch> batches) {
        if (batches.size() == 1) {
            return batches.get(0);
        }
        int rows = 0;
        for (Batch batch : batches) {
            rows = Math.addExact(rows, batch.size);
        }
        Column[] columns = new Column[batches.get(0).width()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = concat(batches, i, rows);
        }
        return new Batch(rows, columns);
    }

    private static Column concat(List<Batch> batches, int field, int rows) {
        long length = 0;
        boolean blank = true;
        for (Batch batch : batches) {
            blank &= batch.columns[field].isBlank();
            length += batch.column(field) instanceof BytesColumn text ? text.start(batch.size) - text.start(0) : 0;
        }
        boolean longs = batches.get(0).columns[field] instanceof LongColumn;
        if (blank) {
            return longs ? NullColumns.longs(rows) : NullColumns.bytes(rows);
        }
        ColumnBuilder all = longs ? new LongColumnBuilder(rows) : new BytesColumnBuilder(rows, Bytes.arraySize(length));
        for (Batch batch : batches) {
            all.addRange(batch.column(field), 0, batch.size);
        }
        return all.build();
    }

    public int size() {
        return size;
    }

    public int width() {
        return columns.length;
    }

    /** A {@link LongColumn} or a {@link BytesColumn}, as {@link Field#storedAsLong} says. */
    public Column column(int field) {
        return columns[field] instanceof ShortDecimals decimals ? decimals.spelled() : columns[field];
    }

    /** As {@link #column}, for a reader that also takes {@link ShortDecimals}. */
    public Column columnAsHeld(int field) {
        return columns[field];
    }

    /** The first {@code count} of these rows, in that order; a row of -1 gives a record of nulls. */
    public Batch gather(int[] rows, int count) {
        Column[] gathered = new Column[columns.length];
        for (int i = 0; i < gathered.length; i++) {
            gathered[i] = columns[i].gather(rows, count);
        }
        return new Batch(count, gathered);
    }

    public Batch slice(int from, int to) {
        if (from == 0 && to == size) {
            return this;
        }
        Column[] sliced = new Column[columns.length];
        for (int i = 0; i < sliced.length; i++) {
            sliced[i] = columns[i].slice(from, to);
        }
        return new Batch(to - from, sliced);
    }

    /** These fields of every row, in this order. */
    public Batch project(int... fields) {
        Column[] chosen = new Column[fields.length];
        for (int i = 0; i < fields.length; i++) {
            chosen[i] = columns[fields[i]];
        }
        return new Batch(size, chosen);
    }

    /** The same rows with one more field at the end. */
    public Batch with(Column last) {
        Column[] wider = Arrays.copyOf(columns, columns.length + 1);
        wider[columns.length] = last;
        return new Batch(size, wider);
    }

    /** The same rows without their last field. */
    public Batch withoutLast() {
        return new Batch(size, Arrays.copyOf(columns, columns.length - 1));
    }

    /** The bytes of a row's values of varying length. */
    public long textBytes(int row) {
        long total = 0;
        for (Column column : columns) {
            total += column instanceof BytesColumn text ? text.end(row) - text.start(row) : 0;
        }
        return total;
    }

    /** An upper bound of {@link #textBytes} over all rows. */
    public long mostTextBytes() {
        long total = 0;
        for (Column column : columns) {
            total += column instanceof BytesColumn text && !text.isBlank() ? text.longest() : 0;
        }
        return total;
    }

    public long bytesHeld() {
        long total = 48;
        for (Column column : columns) {
            total += column.bytesHeld();
        }
        return total;
    }
}
