package dev.tenon.builtin.csv;

import dev.tenon.data.Bytes;

/**
 * Searches bytes eight at a time. Eight bytes are read as one long, a word, with the first byte in the lowest bits. A
 * test sets the high bit of each byte that it finds, so {@code numberOfTrailingZeros(found) / 8} is the position of the
 * first.
 */
final class ByteSearch {
    static final long ONES = 0x0101010101010101L;
    static final long HIGH_BITS = 0x8080808080808080L;

    private ByteSearch() {}

    /** A word with this value in each of its bytes. */
    static long repeated(int value) {
        return ONES * (value & 0xFF);
    }

    /**
     * Sets the high bit of the first byte that equals the pattern's. The XOR turns equal bytes into zero, and zero is
     * the only byte that gains its high bit when one is subtracted. The borrow of that subtraction can also mark later
     * bytes, so only the lowest mark can be trusted.
     */
    static long matches(long word, long pattern) {
        long difference = word ^ pattern;
        return (difference - ONES) & ~difference & HIGH_BITS;
    }

    /**
     * As {@link #matches}, for the bytes from 0 to the carriage return. That finds both kinds of line end with one
     * subtraction; the caller sorts out the other control characters.
     */
    static long controls(long word) {
        return (word - ONES * ('\r' + 1)) & ~word & HIGH_BITS;
    }

    /** The first quote from {@code from}, or {@code to}. The array needs eight spare bytes. */
    static int nextQuote(byte[] bytes, int from, int to, byte quote) {
        long pattern = repeated(quote);
        for (int at = from; at < to; at += 8) {
            long found = matches(Bytes.word(bytes, at), pattern);
            if (found != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        return to;
    }

    static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** The line ends in a range, counting CR LF once. */
    static int countLines(byte[] bytes, int from, int to) {
        int lines = 0;
        for (int at = from; at < to; at++) {
            lines += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
        }
        return lines;
    }
}
