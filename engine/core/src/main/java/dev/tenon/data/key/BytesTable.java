package dev.tenon.data.key;

import dev.tenon.data.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of byte keys, with open addressing. A slot points into one byte array of records, and a record holds a
 * key's id, length and bytes side by side. Finding a key so takes two cache misses, one for the slot and one for the
 * record. As long as no key has more than seven bytes, each is kept as one long instead, which takes one miss.
 */
final class BytesTable extends KeyTable {
    private static final int HEADER = 8;

    private int bits = 4;
    /**
     * The upper 32 bits of a slot are those of its key's hash, and the lower 32 are the offset of its record. An empty
     * slot is 0.
     */
    private long[] slots = new long[1 << bits];

    private byte[] records = new byte[256];
    private int used = HEADER;
    private int stored;

    /** The {@linkplain BytesKeys#prefix prefixes} of the keys; null once a key is too long for that. */
    private @Nullable LongSlots shortKeys = new LongSlots(0);

    BytesTable(boolean nullsMatch) {
        super(nullsMatch);
    }

    @Override
    void expect(Keys keys) {
        if (((BytesKeys) keys).areShort()) {
            shortKeys = new LongSlots(keys.size);
            return;
        }
        shortKeys = null;
        resize(bitsFor(keys.size));
        records = new byte
                [Bytes.arraySize(
                        ((BytesKeys) keys).offsets[keys.size] + (long) HEADER * (keys.size + 1) + Bytes.SLACK)];
    }

    @Override
    int insert(Keys keys, int row) {
        BytesKeys text = (BytesKeys) keys;
        if (shortKeys != null && BytesKeys.goesOn(text.prefix(row, 0))) {
            shortKeys.forEach((prefix, id) -> putIfAbsent(BytesKeys.ofPrefix(prefix), 0, id));
            shortKeys = null;
        }
        int id = shortKeys != null ? shortKeys.putIfAbsent(text.prefix(row, 0), size) : putIfAbsent(text, row, size);
        size += id == size ? 1 : 0;
        return id;
    }

    private int putIfAbsent(BytesKeys text, int row, int newId) {
        long hash = text.hash(row);
        int at = slotOf(hash, text, row);
        if (slots[at] != 0) {
            return (int) Bytes.word(records, (int) slots[at]);
        }
        int length = text.offsets[row + 1] - text.offsets[row];
        long needed = (long) used + HEADER + length + Bytes.SLACK;
        if (needed > records.length) {
            records = Arrays.copyOf(records, Bytes.grown(records.length, needed));
        }
        slots[at] = (hash & -1L << 32) | used;
        Bytes.putWord(records, used, (long) length << 32 | newId);
        Bytes.copy(text.bytes, text.offsets[row], records, used + HEADER, length);
        used += HEADER + length;
        if (2L * ++stored > slots.length) {
            resize(bits + 1);
        }
        return newId;
    }

    @Override
    void probe(Keys keys, int[] ids) {
        BytesKeys text = (BytesKeys) keys;
        if (shortKeys != null) {
            shortKeys.probe(text.prefixes(), ids);
            return;
        }
        long[] hashes = new long[ids.length];
        for (int row = 0; row < ids.length; row++) {
            hashes[row] = text.hash(row);
        }
        // In a large table each lookup waits for memory twice, and Java has no prefetch instruction. So the work is
        // split into passes over the whole batch. Passes 1 and 3 are loops without a branch, in which the processor has
        // the loads of many rows under way at once, and the passes after them find their data in the cache. Pass 1
        // loads each key's home slot.
        for (int row = 0; row < ids.length; row++) {
            ids[row] = (int) slots[home(hashes[row])];
        }
        for (int row = 0; row < ids.length; row++) {
            // Pass 2 finds the offset of the first record with the same hash, or 0.
            ids[row] = ids[row] == 0 ? 0 : firstRecord(hashes[row]);
        }
        // Pass 3 is only a prefetch: it touches both ends of that record. One bit of what it read goes into ids so that
        // the compiler cannot drop the loads. The bit changes no result, since pass 4 only tests ids for 0, and offset
        // 0 holds no record.
        for (int row = 0, last = records.length - 1; row < ids.length; row++) {
            int end = ids[row] + HEADER + text.offsets[row + 1] - text.offsets[row] + 7;
            ids[row] |= (records[ids[row]] | records[Math.min(end & Integer.MAX_VALUE, last)]) & 1;
        }
        for (int row = 0; row < ids.length; row++) {
            // Pass 4 is the real lookup, which compares the key's bytes.
            int record = ids[row] == 0 ? 0 : (int) slots[slotOf(hashes[row], text, row)];
            ids[row] = record == 0 ? NONE : (int) Bytes.word(records, record);
        }
    }

    @Override
    public long bytesHeld() {
        return 8L * slots.length + records.length + (shortKeys == null ? 0 : shortKeys.bytesHeld());
    }

    private int home(long hash) {
        return (int) (hash >>> (Long.SIZE - bits));
    }

    /** The offset of the first record whose slot has the upper half of this hash, or 0. */
    private int firstRecord(long hash) {
        int at = home(hash);
        while (slots[at] != 0 && (slots[at] ^ hash) >>> 32 != 0) {
            at = (at + 1) & (slots.length - 1);
        }
        return (int) slots[at];
    }

    private int slotOf(long hash, BytesKeys keys, int row) {
        int at = home(hash);
        while (slots[at] != 0 && ((slots[at] ^ hash) >>> 32 != 0 || !holds((int) slots[at], keys, row))) {
            at = (at + 1) & (slots.length - 1);
        }
        return at;
    }

    /**
     * Whether the record has this row's key. It compares whole words, and masks off the bytes past the end in the last
     * one.
     */
    private boolean holds(int record, BytesKeys keys, int row) {
        int from = keys.offsets[row];
        int length = keys.offsets[row + 1] - from;
        if (Bytes.word(records, record) >>> 32 != length) {
            return false;
        }
        long difference = 0;
        int at = 0;
        for (; at + 8 <= length; at += 8) {
            difference |= Bytes.word(records, record + HEADER + at) ^ Bytes.word(keys.bytes, from + at);
        }
        long last = Bytes.word(records, record + HEADER + at) ^ Bytes.word(keys.bytes, from + at);
        return (difference | (last & ((1L << (8 * (length - at))) - 1))) == 0;
    }

    private void resize(int newBits) {
        long[] old = slots;
        bits = newBits;
        slots = new long[Bytes.arraySize(1L << bits)];
        for (long slot : old) {
            if (slot != 0) {
                int at = home(slot);
                while (slots[at] != 0) {
                    at = (at + 1) & (slots.length - 1);
                }
                slots[at] = slot;
            }
        }
    }
}
