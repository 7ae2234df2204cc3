package dev.tenon.rows;

import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import dev.tenon.data.LongColumn;
import dev.tenon.data.ShortDecimals;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Where one column of one block lies in the store's file. Any range of its rows can be read without the others.
 *
 * @param nullsAt the start of a byte per row that marks nulls, or {@link #ABSENT} if there is no null
 * @param numbersAt the start of the packed values, or of the offsets of texts; {@link #ABSENT} if all rows are null
 * @param textAt the start of the texts, or {@link #ABSENT} for a column of longs
 * @param scale that of {@link ShortDecimals}, or {@link #ABSENT} for any other column
 * @param end where the last of these parts ends
 */
record StoredColumn(long nullsAt, long numbersAt, Packing packing, long textAt, int scale, long end) {
    private static final int ABSENT = -1;
    private static final StoredColumn BLANK = new StoredColumn(ABSENT, ABSENT, new Packing(0, 0), ABSENT, ABSENT, 0);

    static StoredColumn write(Column column, StoreFile file) throws IOException {
        if (column.isBlank()) {
            return BLANK;
        }
        int rows = column.size();
        long nullsAt = writeNulls(column.nulls(), rows, file);
        if (column instanceof BytesColumn text) {
            Packing packing = Packing.between(text.start(0), text.start(rows));
            long offsetsAt = file.append(packed(text.offsets(), rows + 1, packing), 0, (rows + 1) * packing.width());
            int length = text.start(rows) - text.start(0);
            long textAt = file.append(text.bytes(), text.start(0), length);
            return new StoredColumn(nullsAt, offsetsAt, packing, textAt, ABSENT, textAt + length);
        }
        long[] values = (column instanceof ShortDecimals decimals ? decimals.unscaled() : (LongColumn) column).values();
        Packing packing = packingOf(values, rows);
        long valuesAt = file.append(packed(values, rows, packing), 0, rows * packing.width());
        int scale = column instanceof ShortDecimals decimals ? decimals.scale() : ABSENT;
        return new StoredColumn(nullsAt, valuesAt, packing, ABSENT, scale, valuesAt + (long) rows * packing.width());
    }

    /** About what the column takes of the file. */
    long bytes(int rows) {
        return (long) rows * (packing.width() + (nullsAt == ABSENT ? 0 : 1)) + (textAt == ABSENT ? 0 : end - textAt);
    }

    /** The rows from {@code from} up to, not including, {@code to}. */
    Column read(StoreFile file, Field field, int from, int to) {
        int rows = to - from;
        if (numbersAt == ABSENT) {
            return Column.ofNulls(field, rows);
        }
        boolean[] nulls = nullsAt == ABSENT ? null : flags(bytes(file, nullsAt + from, rows), rows);
        int count = textAt == ABSENT ? rows : rows + 1;
        byte[] packed = bytes(file, numbersAt + (long) from * packing.width(), count * packing.width());
        if (textAt == ABSENT) {
            LongColumn longs = new LongColumn(rows, longs(packed, rows), nulls);
            return scale == ABSENT ? longs : Decimals.spell(longs, scale);
        }
        int[] offsets = offsetsFromZero(packed, count);
        long start = textAt + packing.get(packed, 0) - packing.least();
        return new BytesColumn(rows, bytes(file, start, offsets[rows]), offsets, nulls);
    }

    private static long writeNulls(boolean @Nullable [] nulls, int rows, StoreFile file) throws IOException {
        if (nulls == null) {
            return ABSENT;
        }
        byte[] marks = new byte[rows];
        for (int row = 0; row < rows; row++) {
            marks[row] = (byte) (nulls[row] ? 1 : 0);
        }
        return file.append(marks, 0, rows);
    }

    private static Packing packingOf(long[] values, int count) {
        long least = values[0];
        long most = least;
        for (int i = 1; i < count; i++) {
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        return Packing.between(least, most);
    }

    private static byte[] packed(long[] values, int count, Packing packing) {
        byte[] bytes = new byte[count * packing.width() + Bytes.SLACK];
        for (int i = 0; i < count; i++) {
            packing.put(bytes, i, values[i]);
        }
        return bytes;
    }

    private static byte[] packed(int[] offsets, int count, Packing packing) {
        byte[] bytes = new byte[count * packing.width() + Bytes.SLACK];
        for (int i = 0; i < count; i++) {
            packing.put(bytes, i, offsets[i]);
        }
        return bytes;
    }

    private long[] longs(byte[] packed, int count) {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = packing.get(packed, i);
        }
        return values;
    }

    private int[] offsetsFromZero(byte[] packed, int count) {
        long first = packing.get(packed, 0);
        int[] offsets = new int[count];
        for (int i = 0; i < count; i++) {
            offsets[i] = (int) (packing.get(packed, i) - first);
        }
        return offsets;
    }

    private static boolean[] flags(byte[] marks, int count) {
        boolean[] flags = new boolean[count];
        for (int i = 0; i < count; i++) {
            flags[i] = marks[i] != 0;
        }
        return flags;
    }

    private static byte[] bytes(StoreFile file, long position, int count) {
        byte[] bytes = new byte[count + Bytes.SLACK];
        file.read(position, bytes, count);
        return bytes;
    }
}
