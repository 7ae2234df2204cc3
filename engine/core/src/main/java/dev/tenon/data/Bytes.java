package dev.tenon.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads, writes and copies byte arrays eight bytes at a time. */
public final class Bytes {
    /**
     * Spare bytes after the last value of an array. They let {@link #copy} and the parsers read and write whole words
     * without checking for the array's end.
     */
    public static final int SLACK = 16;

    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 64;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    /** Eight bytes, the first in the lowest bits. */
    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    public static void putWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /**
     * Appends a value to {@code target}. A short value is copied as two whole words, which is faster than
     * {@code arraycopy}, so up to {@link #SLACK} bytes after it may be overwritten.
     */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= SLACK && from <= source.length - SLACK && at <= target.length - SLACK) {
            putWord(target, at, word(source, from));
            putWord(target, at + 8, word(source, from + 8));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }

    /**
     * As {@link #copy}, for a column with some values that are longer than two words. It copies four, since a choice
     * between the two ways would be mispredicted all the time. Up to twice {@link #SLACK} bytes may be overwritten.
     */
    public static void copyLonger(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= 2 * SLACK && from <= source.length - 2 * SLACK && at <= target.length - 2 * SLACK) {
            putWord(target, at, word(source, from));
            putWord(target, at + 8, word(source, from + 8));
            putWord(target, at + 16, word(source, from + 16));
            putWord(target, at + 24, word(source, from + 24));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }

    /** Joins values end to end: value {@code i} starts at {@code starts[i]}, and goes to {@code offsets[i]} of the result. */
    public static byte[] joined(byte[] source, int[] starts, int[] offsets, int count) {
        int lengthBits = 0;
        for (int i = 0; i < count; i++) {
            lengthBits |= offsets[i + 1] - offsets[i];
        }
        byte[] joined = new byte[arraySize((long) offsets[count] + SLACK)];
        if (lengthBits < SLACK) {
            for (int i = 0; i < count; i++) {
                copy(source, starts[i], joined, offsets[i], offsets[i + 1] - offsets[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                copyLonger(source, starts[i], joined, offsets[i], offsets[i + 1] - offsets[i]);
            }
        }
        return joined;
    }

    /** The size as an int, or a refusal if no array can be that large. */
    public static int arraySize(long size) {
        if (size > LARGEST_ARRAY) {
            throw new TenonException("one field holds more than 2 GB in a single batch of rows");
        }
        return (int) size;
    }

    /** A new capacity of at least {@code needed}, doubling so that repeated growth stays linear. */
    public static int grown(int capacity, long needed) {
        return arraySize(Math.max(needed, Math.min(2L * capacity, LARGEST_ARRAY)));
    }
}
