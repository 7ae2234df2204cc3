package dev.tenon.data.key;

import dev.tenon.data.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of long keys, with open addressing. If all keys lie in a narrow range, as ids often do, it hashes
 * nothing and uses the key as an index into an array.
 */
final class LongTable extends KeyTable {
    private static final int MOST_SLOTS_PER_KEY = 6;

    private int bits = 4;
    /** Each slot is two longs: a key, and its id plus one. An id of 0 marks an empty slot. */
    private long[] slots = new long[2 << bits];
    /** At index {@code i}, the id plus one of the key {@code least + i}, or 0. Null if the table hashes. */
    private int @Nullable [] direct;

    private long least;

    LongTable(boolean nullsMatch) {
        super(nullsMatch);
    }

    @Override
    void expect(Keys keys) {
        long[] values = ((LongKeys) keys).values;
        long most = Long.MIN_VALUE;
        least = Long.MAX_VALUE;
        for (int row = 0; row < keys.size; row++) {
            if (!keys.hasNull(row)) {
                least = Math.min(least, values[row]);
                most = Math.max(most, values[row]);
            }
        }
        if (least <= most
                && most - least >= 0
                && most - least < Math.min(1 << 30, (long) MOST_SLOTS_PER_KEY * keys.size)) {
            direct = new int[(int) (most - least) + 1];
        } else {
            resize(bitsFor(keys.size));
        }
    }

    @Override
    int insert(Keys keys, int row) {
        long key = ((LongKeys) keys).values[row];
        if (direct != null) {
            int at = (int) (key - least);
            direct[at] = direct[at] == 0 ? ++size : direct[at];
            return direct[at] - 1;
        }
        int at = slotOf(key);
        if (slots[at + 1] != 0) {
            return (int) slots[at + 1] - 1;
        }
        slots[at] = key;
        slots[at + 1] = ++size;
        if (2L * size > 1 << bits) {
            resize(bits + 1);
        }
        return size - 1;
    }

    @Override
    void probe(Keys keys, int[] ids) {
        long[] values = ((LongKeys) keys).values;
        int[] array = direct;
        if (array != null) {
            for (int row = 0; row < ids.length; row++) {
                long at = values[row] - least;
                ids[row] = at >= 0 && at < array.length ? array[(int) at] - 1 : NONE;
            }
            return;
        }
        // The first loop serves as a prefetch. It loads each key's home slot without a branch, so the processor waits
        // for the cache misses of many rows at once. The second does the real lookup in slots that are now cached, and
        // skips the keys whose home slot is empty.
        for (int row = 0; row < ids.length; row++) {
            ids[row] = (int) slots[home(values[row]) + 1] - 1;
        }
        for (int row = 0; row < ids.length; row++) {
            if (ids[row] != NONE) {
                ids[row] = (int) slots[slotOf(values[row]) + 1] - 1;
            }
        }
    }

    @Override
    public long bytesHeld() {
        return 8L * slots.length + (direct == null ? 0 : 4L * direct.length);
    }

    private int home(long key) {
        return 2 * (int) (Keys.mix(key) >>> (Long.SIZE - bits));
    }

    private int slotOf(long key) {
        int at = home(key);
        while (slots[at + 1] != 0 && slots[at] != key) {
            at = (at + 2) & (slots.length - 1);
        }
        return at;
    }

    private void resize(int newBits) {
        long[] old = slots;
        bits = newBits;
        slots = new long[Bytes.arraySize(2L << bits)];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from + 1] != 0) {
                System.arraycopy(old, from, slots, slotOf(old[from]), 2);
            }
        }
    }
}
