package dev.tenon.data;

import java.util.Arrays;

/** Builds a {@link LongColumn}. */
public final class LongColumnBuilder extends ColumnBuilder {
    private long[] values;

    public LongColumnBuilder(int expectedRows) {
        values = new long[expectedRows];
    }

    public void add(long value) {
        if (size == values.length) {
            grow(1);
        }
        values[size++] = value;
    }

    @Override
    public void add(Column source, int row) {
        if (row < 0 || source.isNull(row)) {
            addNull();
        } else {
            add(((LongColumn) source).get(row));
        }
    }

    @Override
    public void addNull() {
        markNull(size, values.length);
        add(0);
    }

    @Override
    public void addRange(Column source, int from, int to) {
        if (size + to - from > values.length) {
            grow(to - from);
        }
        System.arraycopy(((LongColumn) source).values(), from, values, size, to - from);
        markNulls(source, from, to, values.length);
        size += to - from;
    }

    @Override
    public long bytesHeld() {
        return 8L * size;
    }

    @Override
    public LongColumn build() {
        return new LongColumn(size, size < values.length / 2 ? Arrays.copyOf(values, size) : values, builtNulls());
    }

    private void grow(int more) {
        values = Arrays.copyOf(values, Bytes.grown(values.length, (long) size + more));
    }
}
