package dev.tenon.builtin.group;

import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.spill.Spool;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds one text or byte value for each group. A group cannot leave memory once it is there, yet any later row may give
 * it a longer value. So when memory is full, long values go to a spool and only their first bytes stay.
 */
final class GroupTexts {
    /** How many bytes of a spooled value stay in memory. They decide most comparisons without a read from disk. */
    private static final int START = 128;

    private static final int ARRAY_OVERHEAD = 24;

    private record Spooled(Spool.Kept value, int length) {}

    private byte[][] inMemory = {};
    private final Map<Integer, Spooled> spooled = new HashMap<>();
    private @Nullable Spool spool;
    private long bytes;

    void grow(int groups) {
        inMemory = Arrays.copyOf(inMemory, groups);
    }

    void spillTo(Spool target) {
        spool = target;
    }

    void set(int group, BytesColumn column, int row) {
        Spooled earlier = spooled.isEmpty() ? null : spooled.remove(group);
        if (earlier != null) {
            earlier.value.release();
        }
        int before = inMemory[group] == null ? -ARRAY_OVERHEAD : inMemory[group].length;
        int length = column.end(row) - column.start(row);
        if (spool != null && length > Math.max(before, 2 * START)) {
            spooled.put(group, new Spooled(spool.keep(new Batch(1, column.slice(row, row + 1))), length));
            length = START;
        }
        inMemory[group] = Arrays.copyOfRange(column.bytes(), column.start(row), column.start(row) + length);
        bytes += (long) length - before;
    }

    /** The value as a column of one row. */
    BytesColumn get(int group) {
        Spooled whole = spooled(group);
        return whole == null
                ? new BytesColumn(1, inMemory[group], new int[] {0, inMemory[group].length}, null)
                : (BytesColumn) whole.value.get().column(0);
    }

    /** How a row's value compares to the group's, as unsigned bytes. */
    int compare(BytesColumn column, int row, int group) {
        byte[] held = inMemory[group];
        int from = column.start(row);
        if (spooled(group) == null) {
            return Arrays.compareUnsigned(column.bytes(), from, column.end(row), held, 0, held.length);
        }
        int order =
                Arrays.compareUnsigned(column.bytes(), from, Math.min(column.end(row), from + START), held, 0, START);
        if (order != 0) {
            return order;
        }
        BytesColumn whole = get(group);
        return Arrays.compareUnsigned(column.bytes(), from, column.end(row), whole.bytes(), 0, whole.end(0));
    }

    int length(int group) {
        Spooled whole = spooled(group);
        return whole != null ? whole.length : inMemory[group] == null ? 0 : inMemory[group].length;
    }

    long bytesHeld() {
        return bytes;
    }

    private @Nullable Spooled spooled(int group) {
        return spooled.isEmpty() ? null : spooled.get(group);
    }
}
