package dev.tenon.rows;

import dev.tenon.data.Bytes;

/**
 * Numbers stored as their distance from the least, each in as few whole bytes as the greatest needs. Every number is
 * moved as a word of eight bytes, so an array must be that much longer than its contents.
 *
 * @param width the bytes of each number, from 0 to 8
 */
record Packing(long least, int width) {
    static Packing between(long least, long most) {
        return new Packing(least, (Long.SIZE - Long.numberOfLeadingZeros(most - least) + 7) / 8);
    }

    /** Call it in rising order of the index, since it overwrites the numbers that follow. */
    void put(byte[] bytes, int index, long value) {
        Bytes.putWord(bytes, index * width, value - least);
    }

    long get(byte[] bytes, int index) {
        return least + (Bytes.word(bytes, index * width) & (width == 8 ? -1 : (1L << (8 * width)) - 1));
    }
}
