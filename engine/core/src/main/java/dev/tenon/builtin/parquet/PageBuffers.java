package dev.tenon.builtin.parquet;

import dev.tenon.data.Bytes;
import java.util.HashMap;
import java.util.Map;

/** The arrays that pages are read into. They pass from one row group to the next, to spare the garbage collector. */
final class PageBuffers {
    private final Decompression decompression = new Decompression();
    private final Map<Integer, byte[]> byColumn = new HashMap<>();
    private byte[] packed = {};
    private long bytesHeld;

    Decompression decompression() {
        return decompression;
    }

    /** Room for a page as it is in the file. All columns share it. */
    byte[] packed(int size) {
        packed = atLeast(packed, size);
        return packed;
    }

    /** Room for the current page of this column. */
    byte[] unpacked(int column, int size) {
        byte[] array = atLeast(byColumn.getOrDefault(column, new byte[0]), size);
        byColumn.put(column, array);
        return array;
    }

    long bytesHeld() {
        return bytesHeld;
    }

    private byte[] atLeast(byte[] array, int size) {
        if (array.length >= size + Bytes.SLACK) {
            return array;
        }
        // The pages of a column are of about one size, so a little more saves a new array for each that is larger.
        byte[] larger = new byte[size + size / 16 + Bytes.SLACK];
        bytesHeld += larger.length - array.length;
        return larger;
    }
}
