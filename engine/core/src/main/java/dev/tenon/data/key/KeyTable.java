package dev.tenon.data.key;

/**
 * Gives each distinct key an id, counting from 0 in order of first appearance. Many threads may call {@link #find} at
 * once, as long as none adds.
 */
public abstract sealed class KeyTable permits LongTable, BytesTable {
    /** The id of a key that is not in the table, and of a null key if nulls do not match. */
    public static final int NONE = -1;

    private final boolean nullsMatch;
    private int nullId = NONE;
    int size;

    KeyTable(boolean nullsMatch) {
        this.nullsMatch = nullsMatch;
    }

    /** An empty table for keys of the same encoder as these. */
    public static KeyTable like(Keys keys, boolean nullsMatch) {
        return keys instanceof LongKeys ? new LongTable(nullsMatch) : new BytesTable(nullsMatch);
    }

    /** An empty table to which exactly these keys will be added. */
    public static KeyTable sizedFor(Keys keys, boolean nullsMatch) {
        KeyTable table = like(keys, nullsMatch);
        table.expect(keys);
        return table;
    }

    /** The number of ids given out. */
    public final int size() {
        return size;
    }

    /** Whether the keys have come in rising order so far. Adding is then quicker than finding. */
    public boolean isAscending() {
        return false;
    }

    /** Gives out an id that belongs to no key. */
    public final int skipId() {
        return size++;
    }

    /** The id of each row's key, new ones included. */
    public final int[] add(Keys keys) {
        int[] ids = new int[keys.size];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = add(keys, row);
        }
        return ids;
    }

    public final int add(Keys keys, int row) {
        if (keys.hasNull(row) && !nullsMatch) {
            return NONE;
        }
        if (keys.isBareNull(row)) {
            nullId = nullId == NONE ? size++ : nullId;
            return nullId;
        }
        return insert(keys, row);
    }

    /** The id of each row's key, or {@link #NONE}. */
    public final int[] find(Keys keys) {
        int[] ids = new int[keys.size];
        probe(keys, ids);
        for (int row = 0; keys.nulls != null && row < ids.length; row++) {
            if (keys.isBareNull(row)) {
                ids[row] = nullId;
            }
        }
        return ids;
    }

    public abstract long bytesHeld();

    abstract void expect(Keys keys);

    abstract int insert(Keys keys, int row);

    abstract void probe(Keys keys, int[] ids);

    /** The base-2 logarithm of the number of slots at which this many keys fill at most half of the table. */
    static int bitsFor(int keys) {
        return Math.min(29, 33 - Integer.numberOfLeadingZeros(Math.max(keys, 8) - 1));
    }
}
