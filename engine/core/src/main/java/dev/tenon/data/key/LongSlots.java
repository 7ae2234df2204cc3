package dev.tenon.data.key;

import dev.tenon.data.Bytes;

/** A hash table from longs to ids, with open addressing. */
final class LongSlots {
    /** Hears of a key and its id. */
    interface Visitor {
        void visit(long key, int id);
    }

    private int bits;

    /** Each slot is two longs: a key, and its id plus one. An id of 0 marks an empty slot. */
    private long[] slots = {};

    private int stored;

    LongSlots(int expectedKeys) {
        resize(KeyTable.bitsFor(expectedKeys));
    }

    /** The key's id, which is {@code newId} if it had none. */
    int putIfAbsent(long key, int newId) {
        int at = slotOf(key);
        if (slots[at + 1] != 0) {
            return (int) slots[at + 1] - 1;
        }
        slots[at] = key;
        slots[at + 1] = newId + 1L;
        if (2L * ++stored > 1 << bits) {
            resize(bits + 1);
        }
        return newId;
    }

    /** Fills in the id of each key, or {@link KeyTable#NONE}. */
    void probe(long[] keys, int[] ids) {
        // The first loop serves as a prefetch. It loads each key's home slot without a branch, so the processor waits
        // for the cache misses of many rows at once. The second does the real lookup in slots that are now cached, and
        // skips the keys whose home slot is empty.
        for (int row = 0; row < ids.length; row++) {
            ids[row] = (int) slots[home(keys[row]) + 1] - 1;
        }
        for (int row = 0; row < ids.length; row++) {
            if (ids[row] != KeyTable.NONE) {
                ids[row] = (int) slots[slotOf(keys[row]) + 1] - 1;
            }
        }
    }

    void forEach(Visitor visitor) {
        for (int at = 0; at < slots.length; at += 2) {
            if (slots[at + 1] != 0) {
                visitor.visit(slots[at], (int) slots[at + 1] - 1);
            }
        }
    }

    long bytesHeld() {
        return 8L * slots.length;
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
                int at = slotOf(old[from]);
                slots[at] = old[from];
                slots[at + 1] = old[from + 1];
            }
        }
    }
}
