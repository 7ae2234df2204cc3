package dev.tenon.data.key;

import dev.tenon.data.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of long keys. If all keys lie in a narrow range, as ids often do, it hashes
 * nothing and uses the key as an index into an array. While the keys of a growing table come in rising order, it only
 * lists them.
 */
final class LongTable extends KeyTable {
    private static final int MOST_SLOTS_PER_KEY = 6;
    private static final int MOST_BITS_PER_KEY = 128;

    private LongSlots slots = new LongSlots(0);
    /** At index {@code i}, the id plus one of the key {@code least + i}, or 0. Null if the table hashes. */
    private int @Nullable [] direct;

    /** A bit for each key from {@link #least} on, and one clear word after them. Null if the keys lie too far apart. */
    private long @Nullable [] present;

    private long least;

    /** The keys so far, each at the index of its id, while they have only risen. Null once the table hashes. */
    private long @Nullable [] ascending = new long[16];

    private int listed;

    LongTable(boolean nullsMatch) {
        super(nullsMatch);
    }

    @Override
    public boolean isAscending() {
        return ascending != null;
    }

    @Override
    void expect(Keys keys) {
        ascending = null;
        long[] values = ((LongKeys) keys).values;
        long most = Long.MIN_VALUE;
        least = Long.MAX_VALUE;
        for (int row = 0; row < keys.size; row++) {
            if (!keys.hasNull(row)) {
                least = Math.min(least, values[row]);
                most = Math.max(most, values[row]);
            }
        }
        long range = least <= most && most - least >= 0 ? most - least : Long.MAX_VALUE;
        if (range < Math.min(1 << 30, (long) MOST_SLOTS_PER_KEY * keys.size)) {
            direct = new int[(int) range + 1];
            return;
        }
        slots = new LongSlots(keys.size);
        present = range < Math.min(1 << 30, (long) MOST_BITS_PER_KEY * keys.size)
                ? new long[(int) (range / Long.SIZE) + 2]
                : null;
    }

    @Override
    int insert(Keys keys, int row) {
        long key = ((LongKeys) keys).values[row];
        if (direct != null) {
            int at = (int) (key - least);
            direct[at] = direct[at] == 0 ? ++size : direct[at];
            return direct[at] - 1;
        }
        long[] list = ascending;
        if (list != null) {
            if (listed > 0 && key == list[listed - 1]) {
                return listed - 1;
            }
            if (listed == size && (listed == 0 || key > list[listed - 1])) {
                list = listed < list.length ? list : Arrays.copyOf(list, Bytes.grown(listed, listed + 1L));
                list[listed++] = key;
                ascending = list;
                return size++;
            }
            startHashing(list);
        }
        if (present != null) {
            present[(int) ((key - least) >>> 6)] |= 1L << (key - least);
        }
        int id = slots.putIfAbsent(key, size);
        size += id == size ? 1 : 0;
        return id;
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
        long[] list = ascending;
        if (list != null) {
            Arrays.setAll(ids, row -> Math.max(NONE, Arrays.binarySearch(list, 0, listed, values[row])));
            return;
        }
        if (present == null) {
            slots.probe(values, ids);
        } else {
            probePresent(present, values, ids);
        }
    }

    /** A lookup that was filtered lacks most keys. Its bits are far fewer than its slots, and sort those keys out in the cache. */
    private void probePresent(long[] bits, long[] values, int[] ids) {
        int[] rows = new int[ids.length];
        long[] wanted = new long[ids.length];
        int count = 0;
        for (int row = 0; row < ids.length; row++) {
            long place = values[row] - least;
            // The row is always written, and kept only if the count moves on: a branch here would often be
            // mispredicted.
            rows[count] = row;
            wanted[count] = values[row];
            count += (int) (bits[(int) Math.min(place >>> 6, bits.length - 1)] >>> place) & 1;
        }
        int[] found = new int[count];
        slots.probe(wanted, found);
        Arrays.fill(ids, NONE);
        for (int i = 0; i < count; i++) {
            ids[rows[i]] = found[i];
        }
    }

    @Override
    public long bytesHeld() {
        return slots.bytesHeld()
                + (present == null ? 0 : 8L * present.length)
                + (direct == null ? 0 : 4L * direct.length)
                + (ascending == null ? 0 : 8L * ascending.length);
    }

    private void startHashing(long[] list) {
        ascending = null;
        slots = new LongSlots(listed + 1);
        for (int id = 0; id < listed; id++) {
            slots.putIfAbsent(list[id], id);
        }
    }
}
