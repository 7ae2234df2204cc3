package dev.tenon.builtin.parquet;

import dev.tenon.data.Bytes;
import java.util.Arrays;

/** Reads levels and dictionary indexes: runs of one value in turn with runs of values that are packed bit by bit. */
final class RunDecoder {
    private final PageBytes page;
    private final int width;
    private long leftInRun;
    private boolean packed;
    private int repeated;

    /** The position of the next packed value in the page's array. */
    private long bit;

    /** @param width the bits of one value */
    RunDecoder(PageBytes page, int width) {
        if (width > Integer.SIZE) {
            throw Unreadable.damaged("a page has indexes of " + width + " bits");
        }
        this.page = page;
        this.width = width;
    }

    /** The bits that the numbers from 0 to {@code highest} need. */
    static int width(int highest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    }

    /** Passes over the next values if one run shows that they are all {@code value}. */
    boolean skipIfAll(int value, int count) {
        if (leftInRun == 0) {
            startRun();
        }
        boolean all = !packed && repeated == value && leftInRun >= count;
        leftInRun -= all ? count : 0;
        return all;
    }

    void read(int[] values, int from, int to) {
        for (int at = from; at < to; ) {
            if (leftInRun == 0) {
                startRun();
            }
            int count = (int) Math.min(leftInRun, to - at);
            if (packed) {
                unpack(values, at, at + count);
            } else {
                Arrays.fill(values, at, at + count, repeated);
            }
            leftInRun -= count;
            at += count;
        }
    }

    private void unpack(int[] values, int from, int to) {
        byte[] array = page.array();
        long mask = (1L << width) - 1;
        long next = bit;
        for (int i = from; i < to; i++) {
            values[i] = (int) ((Bytes.word(array, (int) (next >>> 3)) >>> (next & 7)) & mask);
            next += width;
        }
        bit = next;
    }

    private void startRun() {
        long header = page.varying();
        long length = Math.min(header >>> 1, Integer.MAX_VALUE);
        packed = (header & 1) == 1;
        if (packed) {
            // The length counts groups of eight values. Some writers leave out the padding of the last group.
            long bytes = Math.min(length * width, page.remaining());
            bit = 8L * page.take(bytes);
            leftInRun = width == 0 ? 8 * length : 8 * bytes / width;
        } else {
            repeated = (int) page.fixed((width + 7) / 8);
            leftInRun = length;
        }
    }
}
