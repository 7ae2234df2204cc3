package dev.tenon.builtin.csv;

import java.util.Arrays;

/**
 * The bytes that give one file its structure.
 *
 * @param comment what starts a line that is left out; empty for none
 * @param spaceIsPadding whether the delimiter was found to end with a space, which writers leave out before a quote
 */
record CsvSyntax(byte[] delimiter, byte quote, byte[] comment, boolean spaceIsPadding) {
    /** A byte that UTF-8 never has. As the quote, it means that nothing is quoted. */
    static final byte NEVER = (byte) 0xFF;

    boolean startsComment(byte[] bytes, int at, int limit) {
        return comment.length > 0
                && Arrays.equals(bytes, at, Math.min(limit, at + comment.length), comment, 0, comment.length);
    }
}
