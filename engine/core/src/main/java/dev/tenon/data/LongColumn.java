package dev.tenon.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column of fixed-size values; {@link FieldType} says what the longs mean. A null's slot holds 0. */
public final class LongColumn extends Column {
    private final long[] values;

    public LongColumn(int size, long[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    /** The numbers from {@code first} upwards. */
    public static LongColumn counting(long first, int size) {
        long[] values = new long[size];
        for (int row = 0; row < size; row++) {
            values[row] = first + row;
        }
        return new LongColumn(size, values, null);
    }

    public long get(int row) {
        return values[row];
    }

    public long[] values() {
        return values;
    }

    @Override
    public LongColumn gather(int[] rows, int count) {
        if (isBlank()) {
            return NullColumns.longs(count);
        }
        long[] gathered = new long[count];
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            gathered[i] = row < 0 ? 0 : values[row];
        }
        return new LongColumn(count, gathered, gatherNulls(rows, count));
    }

    @Override
    public LongColumn slice(int from, int to) {
        if (isBlank()) {
            return NullColumns.longs(to - from);
        }
        return new LongColumn(
                to - from,
                Arrays.copyOfRange(values, from, to),
                nulls == null ? null : Arrays.copyOfRange(nulls, from, to));
    }

    @Override
    public long bytesHeld() {
        return 64 + (isBlank() ? 0 : 8L * values.length + (nulls == null ? 0 : nulls.length));
    }
}
