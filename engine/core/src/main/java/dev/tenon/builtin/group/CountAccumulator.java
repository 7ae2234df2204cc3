package dev.tenon.builtin.group;

import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Counts rows, or the values that are not null. */
final class CountAccumulator extends Accumulator {
    private final boolean nullsToo;
    private long[] counts = {};

    CountAccumulator(boolean nullsToo) {
        this.nullsToo = nullsToo;
    }

    @Override
    void grow(int groups) {
        counts = Arrays.copyOf(counts, groups);
    }

    @Override
    void add(Column column, int row, int group) {
        counts[group] += nullsToo || !column.isNull(row) ? 1 : 0;
    }

    /** Repeats the inherited loop, so that the JIT compiler sees one class at this call and can inline it. */
    @Override
    void add(Column column, int[] groups) {
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] >= 0) {
                add(column, row, groups[row]);
            }
        }
    }

    @Override
    Object value(int group) {
        return counts[group];
    }

    @Override
    @Nullable
    Column column(Field output, int from, int to) {
        return output.type() == FieldType.LONG
                ? new LongColumn(to - from, Arrays.copyOfRange(counts, from, to), null)
                : null;
    }

    @Override
    long bytesHeld() {
        return 8L * counts.length;
    }
}
