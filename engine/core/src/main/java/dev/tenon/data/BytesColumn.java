package dev.tenon.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column of values of varying length, stored end to end. A null takes no bytes; text is always valid UTF-8. */
public final class BytesColumn extends Column {
    private final byte[] bytes;
    private final int[] offsets;
    /** Computed on first use. It needs no lock, since threads that race all compute the same value. */
    private int longest = -1;

    public BytesColumn(int size, byte[] bytes, int[] offsets, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.bytes = bytes;
        this.offsets = offsets;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Row {@code r} runs from {@code offsets[r]} to {@code offsets[r + 1]}. */
    public int[] offsets() {
        return offsets;
    }

    public int start(int row) {
        return offsets[row];
    }

    public int end(int row) {
        return offsets[row + 1];
    }

    /** The bytes of the longest value. */
    public int longest() {
        int most = longest;
        if (most < 0) {
            most = 0;
            for (int row = 0; row < size; row++) {
                most = Math.max(most, offsets[row + 1] - offsets[row]);
            }
            longest = most;
        }
        return most;
    }

    /** The row's text; empty for a null. */
    public String text(int row) {
        return new String(bytes, offsets[row], offsets[row + 1] - offsets[row], UTF_8);
    }

    @Override
    public BytesColumn gather(int[] rows, int count) {
        if (isBlank()) {
            return NullColumns.bytes(count);
        }
        // The offsets are gathered first and the bytes second. In each short loop the processor can wait for the cache
        // misses of many rows at once.
        int[] starts = new int[count];
        int[] ends = new int[count + 1];
        long total = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (row >= 0) {
                starts[i] = offsets[row];
                total += offsets[row + 1] - offsets[row];
            }
            ends[i + 1] = (int) total;
        }
        ends[count] = Bytes.arraySize(total);
        return new BytesColumn(count, Bytes.joined(bytes, starts, ends, count), ends, gatherNulls(rows, count));
    }

    @Override
    public BytesColumn slice(int from, int to) {
        if (isBlank()) {
            return NullColumns.bytes(to - from);
        }
        int[] shifted = new int[to - from + 1];
        for (int i = 0; i < shifted.length; i++) {
            shifted[i] = offsets[from + i] - offsets[from];
        }
        return new BytesColumn(
                to - from,
                Arrays.copyOfRange(bytes, offsets[from], offsets[to]),
                shifted,
                nulls == null ? null : Arrays.copyOfRange(nulls, from, to));
    }

    @Override
    public long bytesHeld() {
        return 80 + (isBlank() ? 0 : bytes.length + 4L * offsets.length + (nulls == null ? 0 : nulls.length));
    }
}
