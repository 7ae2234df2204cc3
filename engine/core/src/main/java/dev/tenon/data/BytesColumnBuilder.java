package dev.tenon.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Builds a {@link BytesColumn}. */
public final class BytesColumnBuilder extends ColumnBuilder {
    private byte[] bytes;
    private int[] offsets;

    public BytesColumnBuilder(int expectedRows, int expectedBytes) {
        offsets = new int[expectedRows + 1];
        bytes = new byte[Bytes.arraySize((long) expectedBytes + Bytes.SLACK)];
    }

    public void add(byte[] source, int from, int to) {
        int at = offsets[size];
        makeRoom(1, to - from);
        Bytes.copy(source, from, bytes, at, to - from);
        offsets[++size] = at + to - from;
    }

    public void add(byte[] value) {
        add(value, 0, value.length);
    }

    public void add(String text) {
        add(text.getBytes(UTF_8));
    }

    @Override
    public void add(Column source, int row) {
        if (row < 0 || source.isNull(row)) {
            addNull();
        } else {
            BytesColumn column = (BytesColumn) source;
            add(column.bytes(), column.start(row), column.end(row));
        }
    }

    @Override
    public void addNull() {
        makeRoom(1, 0);
        markNull(size, offsets.length);
        offsets[size + 1] = offsets[size];
        size++;
    }

    @Override
    public void addRange(Column source, int from, int to) {
        BytesColumn column = (BytesColumn) source;
        int start = column.start(from);
        int length = column.start(to) - start;
        makeRoom(to - from, length);
        int at = offsets[size];
        System.arraycopy(column.bytes(), start, bytes, at, length);
        for (int row = from; row < to; row++) {
            offsets[size + 1 + row - from] = at + column.end(row) - start;
        }
        markNulls(source, from, to, offsets.length);
        size += to - from;
    }

    @Override
    public long bytesHeld() {
        return offsets[size] + 4L * size;
    }

    @Override
    public BytesColumn build() {
        int used = offsets[size] + Bytes.SLACK;
        return new BytesColumn(
                size,
                used < bytes.length / 2 ? Arrays.copyOf(bytes, used) : bytes,
                size < offsets.length / 2 ? Arrays.copyOf(offsets, size + 1) : offsets,
                builtNulls());
    }

    private void makeRoom(int rows, int length) {
        if (size + rows >= offsets.length) {
            offsets = Arrays.copyOf(offsets, Bytes.grown(offsets.length, size + rows + 1L));
        }
        long needed = (long) offsets[size] + length + Bytes.SLACK;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Bytes.grown(bytes.length, needed));
        }
    }
}
