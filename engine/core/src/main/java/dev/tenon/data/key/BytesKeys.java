package dev.tenon.data.key;

import dev.tenon.data.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keys as strings of bytes, ordered as unsigned bytes. */
final class BytesKeys extends Keys {
    final byte[] bytes;
    final int[] offsets;

    BytesKeys(int size, byte[] bytes, int[] offsets, boolean @Nullable [] nulls, int nullOrder) {
        super(size, nulls, nullOrder);
        this.bytes = offsets[size] + 8 <= bytes.length ? bytes : Arrays.copyOf(bytes, offsets[size] + 8);
        this.offsets = offsets;
    }

    @Override
    public int compare(int row, Keys other, int otherRow) {
        BytesKeys that = (BytesKeys) other;
        long prefix = prefix(row, 0);
        long otherPrefix = that.prefix(otherRow, 0);
        if (prefix != otherPrefix) {
            return prefix < otherPrefix ? -1 : 1;
        }
        int order = goesOn(prefix)
                ? Arrays.compareUnsigned(
                        bytes,
                        offsets[row],
                        offsets[row + 1],
                        that.bytes,
                        that.offsets[otherRow],
                        that.offsets[otherRow + 1])
                : 0;
        return order != 0 ? Integer.signum(order) : compareNulls(row, other, otherRow);
    }

    @Override
    public long hash(int row) {
        int at = offsets[row];
        int end = offsets[row + 1];
        long hash = (long) end - at;
        for (; at + 8 <= end; at += 8) {
            hash = mix(Long.rotateLeft(hash, 17) ^ Bytes.word(bytes, at));
        }
        return mix(Long.rotateLeft(hash, 17) ^ (Bytes.word(bytes, at) & ((1L << (8 * (end - at))) - 1)));
    }

    /**
     * A long that sorts as the key does from byte {@code depth} on, as far as seven bytes can tell. Its upper seven
     * bytes are those of the key, padded with zeros. Its lowest byte is the number of bytes left, at most 8, so a
     * shorter key sorts first. The sign bit is flipped so that signed comparison gives the unsigned order.
     */
    long prefix(int row, int depth) {
        int at = offsets[row] + depth;
        int left = Math.min(offsets[row + 1] - at, 8);
        long word = Bytes.word(bytes, at) & ((1L << (8 * Math.min(left, 7))) - 1);
        return (Long.reverseBytes(word) | left) ^ Long.MIN_VALUE;
    }

    /** Whether keys with this {@link #prefix} have more bytes than its seven. */
    static boolean goesOn(long prefix) {
        return (prefix & 8) != 0;
    }

    long[] prefixes() {
        long[] prefixes = new long[size];
        for (int row = 0; row < size; row++) {
            prefixes[row] = prefix(row, 0);
        }
        return prefixes;
    }

    /** Whether each key is all in its {@link #prefix}. */
    boolean areShort() {
        int lengthBits = 0;
        for (int row = 0; row < size; row++) {
            lengthBits |= offsets[row + 1] - offsets[row];
        }
        return lengthBits < 8;
    }

    /** The one key that is all in this {@link #prefix}. */
    static BytesKeys ofPrefix(long prefix) {
        byte[] bytes = new byte[Bytes.SLACK];
        Bytes.putWord(bytes, 0, Long.reverseBytes(prefix ^ Long.MIN_VALUE));
        return new BytesKeys(1, bytes, new int[] {0, (int) prefix & 7}, null, 0);
    }
}
