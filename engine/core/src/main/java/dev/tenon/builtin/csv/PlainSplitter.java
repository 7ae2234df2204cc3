package dev.tenon.builtin.csv;

import dev.tenon.builtin.files.FileInput;
import dev.tenon.data.Bytes;
import dev.tenon.data.text.Cells;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits the usual chunk at speed: one with a delimiter of one byte, no quotes, no comments, no blank rows, one kind of
 * line end, and the same number of cells in every row. It declines any other, and leaves its bytes as they were for
 * {@link Splitter}.
 *
 * <p>It does not walk from cell to cell, since each step would wait for the one before. It marks the breaks of a whole
 * block in loops that the JIT compiler turns into vector instructions, and then reads their positions off bit masks.
 */
final class PlainSplitter {
    /** Small enough for five arrays of this size to stay in the nearest cache. */
    private static final int BLOCK = 4096;

    /** Multiplying by this moves the high bits of a word's eight bytes side by side into its highest byte. */
    private static final long PACK_HIGH_BITS = 0x0002040810204081L;

    private final CsvSyntax syntax;
    private final byte[] block = new byte[BLOCK];

    /** The high bit is set where the block has a delimiter, a line feed or a carriage return. */
    private final byte[] breaks = new byte[BLOCK];

    /** The high bit is set where the block has a line feed or a carriage return. */
    private final byte[] lineEnds = new byte[BLOCK];

    /** For each place in a block, how many of the chunk's blocks have a line end there. A chunk has fewer than 128. */
    private final byte[] lineEndCounts = new byte[BLOCK];

    /** The OR of the chunk's blocks, whose high bits show bytes that are not ASCII. */
    private final byte[] allBits = new byte[BLOCK];

    /** One bit for each of the {@link #breaks}. */
    private final long[] masks = new long[BLOCK / Long.SIZE];

    /** Where each cell starts. The line feed after a carriage return ends one more cell, which is empty. */
    private int[] starts = new int[0];

    PlainSplitter(CsvSyntax syntax) {
        this.syntax = syntax;
    }

    /** The chunk's cells, valid until the next call; null if the chunk is not plain. */
    @Nullable
    Cells split(Chunker.Chunk chunk, int width) {
        if (chunk.mayHaveQuotes()
                || syntax.delimiter().length > 1
                || syntax.delimiter()[0] == 0
                || chunk.to() - chunk.from() > Chunker.CHUNK) {
            return null;
        }
        int count = 1;
        Arrays.fill(lineEndCounts, (byte) 0);
        Arrays.fill(allBits, (byte) 0);
        for (int from = chunk.from(); from < chunk.to(); from += BLOCK) {
            int length = Math.min(BLOCK, chunk.to() - from);
            System.arraycopy(chunk.bytes(), from, block, 0, length);
            Arrays.fill(block, length, BLOCK, (byte) 0);
            if (count + BLOCK + Long.SIZE > starts.length) {
                starts = Arrays.copyOf(starts, 2 * count + 2 * BLOCK);
            }
            markLineEnds(block, lineEnds);
            markBreaks(block, lineEnds, breaks, syntax.delimiter()[0]);
            tally(block, lineEnds, allBits, lineEndCounts);
            pack(breaks, masks);
            count = addStarts(masks, from + 1, starts, count);
        }
        starts[0] = chunk.from();
        int endLength = chunk.to() - chunk.from() > 1 && chunk.bytes()[chunk.to() - 2] == '\r' ? 2 : 1;
        int stride = width + endLength - 1;
        int rows = (count - 1) / stride;
        // If the ends of the rows account for every line end, there is none within a row.
        boolean plain = rows > 0
                && starts[rows * stride] == chunk.to()
                && lineEndCount() == rows * endLength
                && areRows(chunk, rows, width, endLength);
        return plain ? Cells.separated(chunk.bytes(), starts, rows, width, stride) : null;
    }

    /** Whether the chunk that was last split has only ASCII. */
    boolean wasAscii() {
        return FileInput.isAscii(allBits, 0, BLOCK);
    }

    private static void markLineEnds(byte[] in, byte[] marks) {
        for (int i = 0; i < BLOCK; i++) {
            marks[i] = (byte) (isZero(in[i] ^ '\n') | isZero(in[i] ^ '\r'));
        }
    }

    private static void markBreaks(byte[] in, byte[] lineEnds, byte[] marks, byte delimiter) {
        for (int i = 0; i < BLOCK; i++) {
            marks[i] = (byte) (isZero(in[i] ^ delimiter) | lineEnds[i]);
        }
    }

    /** Bit 7 of the result is set exactly if the lowest byte is zero. A comparison would keep a loop from vectors. */
    private static int isZero(int value) {
        return (value - 1) & ~value;
    }

    private static void tally(byte[] in, byte[] lineEnds, byte[] allBits, byte[] counts) {
        // Two loops, since one with two stores does not become vector instructions.
        for (int i = 0; i < BLOCK; i++) {
            allBits[i] |= in[i];
        }
        for (int i = 0; i < BLOCK; i++) {
            counts[i] = (byte) (counts[i] - (lineEnds[i] >> 7));
        }
    }

    private int lineEndCount() {
        int count = 0;
        for (byte part : lineEndCounts) {
            count += part;
        }
        return count;
    }

    private static void pack(byte[] marks, long[] masks) {
        for (int i = 0; i < masks.length; i++) {
            int at = Long.SIZE * i;
            masks[i] = packed(marks, at)
                    | packed(marks, at + 8) << 8
                    | packed(marks, at + 16) << 16
                    | packed(marks, at + 24) << 24
                    | packed(marks, at + 32) << 32
                    | packed(marks, at + 40) << 40
                    | packed(marks, at + 48) << 48
                    | packed(marks, at + 56) << 56;
        }
    }

    private static long packed(byte[] marks, int at) {
        return ((Bytes.word(marks, at) & ByteSearch.HIGH_BITS) * PACK_HIGH_BITS) >>> 56;
    }

    /** Appends the position of each bit, plus the offset. Returns the new number of starts. */
    private static int addStarts(long[] masks, int offset, int[] starts, int before) {
        int count = before;
        for (int i = 0; i < masks.length; i++) {
            long mask = masks[i];
            int base = offset + Long.SIZE * i;
            int at = count;
            count += Long.bitCount(mask);
            // Writing many at a time saves mispredicted branches. What is written past the last mark is overwritten.
            do {
                mask = addFour(mask, base, starts, at);
                mask = addFour(mask, base, starts, at + 4);
                mask = addFour(mask, base, starts, at + 8);
                at += 12;
            } while (mask != 0);
        }
        return count;
    }

    /** Writes the positions of the lowest four bits, and returns the other bits. */
    private static long addFour(long first, int base, int[] starts, int at) {
        long second = first & (first - 1);
        long third = second & (second - 1);
        long fourth = third & (third - 1);
        starts[at] = base + Long.numberOfTrailingZeros(first);
        starts[at + 1] = base + Long.numberOfTrailingZeros(second);
        starts[at + 2] = base + Long.numberOfTrailingZeros(third);
        starts[at + 3] = base + Long.numberOfTrailingZeros(fourth);
        return fourth & (fourth - 1);
    }

    /** Whether each row ends with its line, and is neither blank nor a comment. */
    private boolean areRows(Chunker.Chunk chunk, int rows, int width, int endLength) {
        byte[] bytes = chunk.bytes();
        int stride = width + endLength - 1;
        for (int row = 0; row < rows; row++) {
            int start = starts[row * stride];
            int end = starts[(row + 1) * stride] - endLength;
            if (end - start < width
                    || bytes[end + endLength - 1] != '\n'
                    || (endLength == 2 && bytes[end] != '\r')
                    || syntax.startsComment(bytes, start, chunk.to())) {
                return false;
            }
        }
        return true;
    }
}
