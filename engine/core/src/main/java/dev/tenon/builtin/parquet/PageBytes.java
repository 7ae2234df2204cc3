package dev.tenon.builtin.parquet;

import dev.tenon.data.Bytes;
import java.nio.ByteBuffer;

/** The part of a page that is still to be read. Its array has {@link Bytes#SLACK} spare bytes after the page. */
final class PageBytes {
    private final byte[] array;
    private final int end;
    private int at;

    PageBytes(byte[] array, int from, int end) {
        this.array = array;
        this.at = from;
        this.end = end;
    }

    byte[] array() {
        return array;
    }

    int remaining() {
        return end - at;
    }

    /** Passes over so many bytes, and returns where they start in the array. */
    int take(long count) {
        if (count < 0 || count > end - at) {
            throw Unreadable.damaged("a page ends too soon");
        }
        at += (int) count;
        return at - (int) count;
    }

    /** Takes so many bytes, to be read on their own. */
    PageBytes part(long count) {
        int from = take(count);
        return new PageBytes(array, from, at);
    }

    /** An unsigned number of up to four bytes, the lowest first. */
    long fixed(int byteCount) {
        return Bytes.word(array, take(byteCount)) & ((1L << (8 * byteCount)) - 1);
    }

    /** An unsigned number of seven bits a byte. */
    long varying() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = array[take(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw Unreadable.damaged("a number in a page is too long");
    }

    /** Takes all that is left. */
    ByteBuffer rest() {
        int size = remaining();
        return ByteBuffer.wrap(array, take(size), size).slice();
    }
}
