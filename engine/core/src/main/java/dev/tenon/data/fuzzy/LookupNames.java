package dev.tenon.data.fuzzy;

import java.util.Arrays;
import java.util.List;

/**
 * The different keys of a lookup, each called an <em>entry</em>. Rows whose keys have the same words share an entry. Once
 * all rows are added, threads may share it.
 */
final class LookupNames {
    static final int NONE = -1;

    private static final int BYTES_PER_ENTRY = 32;
    private static final int BYTES_PER_WORD = 10;

    final Vocabulary vocabulary = new Vocabulary();

    private final Room room;

    /** The words of all entries, end to end. */
    private int[] ids = new int[256];

    private byte[] fields = new byte[256];
    private final int[] starts;
    private final int[] blocks;
    private final int[] slots;
    private int size;

    LookupNames(int rows, Room room) {
        this.room = room;
        room.claim((long) BYTES_PER_ENTRY * rows);
        starts = new int[rows + 2];
        blocks = new int[rows + 1];
        slots = new int[Integer.highestOneBit(Math.max(1, rows)) * 4];
        Arrays.fill(slots, NONE);
    }

    /** Returns the key's entry, or {@link #NONE} if it has no words. */
    int add(List<String> texts, int block) {
        // The key is written as the next entry, and stays only if no earlier one equals it.
        int end = starts[size];
        for (int field = 0; field < texts.size(); field++) {
            for (String word : Words.of(texts.get(field))) {
                if (end == ids.length) {
                    room.claim((long) BYTES_PER_WORD * end / 2);
                    ids = Arrays.copyOf(ids, 2 * end);
                    fields = Arrays.copyOf(fields, 2 * end);
                }
                ids[end] = vocabulary.add(word, room);
                fields[end++] = (byte) field;
            }
        }
        if (end == starts[size]) {
            return NONE;
        }
        int slot = slotOf(ids, fields, starts[size], end, block);
        if (slots[slot] == NONE) {
            for (int at = starts[size]; at < end; at++) {
                vocabulary.countUse(ids[at]);
            }
            blocks[size] = block;
            slots[slot] = size;
            starts[++size] = end;
        }
        return slots[slot];
    }

    int size() {
        return size;
    }

    int block(int entry) {
        return blocks[entry];
    }

    int wordCount(int entry) {
        return starts[entry + 1] - starts[entry];
    }

    /** The entry with exactly these words, or {@link #NONE}. */
    int equalTo(Name name) {
        return slots[slotOf(name.ids, name.fields, 0, name.size(), name.block)];
    }

    Name name(int entry) {
        int[] own = Arrays.copyOfRange(ids, starts[entry], starts[entry + 1]);
        String[] words = new String[own.length];
        Arrays.setAll(words, at -> vocabulary.word(own[at]));
        return name(words, own, Arrays.copyOfRange(fields, starts[entry], starts[entry + 1]), blocks[entry]);
    }

    /** A master's key. */
    Name name(List<String> texts, int block) {
        List<List<String>> byField = texts.stream().map(Words::of).toList();
        String[] words = byField.stream().flatMap(List::stream).toArray(String[]::new);
        byte[] ownFields = new byte[words.length];
        for (int field = 0, at = 0;
                field < byField.size();
                at += byField.get(field++).size()) {
            Arrays.fill(ownFields, at, at + byField.get(field).size(), (byte) field);
        }
        return name(words, Arrays.stream(words).mapToInt(vocabulary::id).toArray(), ownFields, block);
    }

    private Name name(String[] words, int[] own, byte[] ownFields, int block) {
        int[] counts = new int[own.length];
        Arrays.setAll(counts, at -> vocabulary.count(own[at]));
        return new Name(words, own, ownFields, counts, block);
    }

    /** The slot that has the entry with these words, or else the free one where it belongs. */
    private int slotOf(int[] someIds, byte[] someFields, int from, int to, int block) {
        long hash = block;
        for (int at = from; at < to; at++) {
            hash = Postings.combined(hash, someIds[at]);
        }
        int slot = (int) Postings.combined(hash, 0) & (slots.length - 1);
        for (int entry = slots[slot]; entry != NONE; entry = slots[slot]) {
            if (blocks[entry] == block
                    && Arrays.equals(ids, starts[entry], starts[entry + 1], someIds, from, to)
                    && Arrays.equals(fields, starts[entry], starts[entry + 1], someFields, from, to)) {
                break;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
