package dev.tenon.builtin.csv;

import dev.tenon.data.Bytes;
import dev.tenon.data.FileVersion;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Cuts a file into chunks of whole records, which can then be parsed side by side. */
final class Chunker implements Closeable {
    /** The longest record, in bytes. */
    static final int MAX_RECORD = 32 << 20;

    static final int CHUNK = 384 << 10;

    /**
     * Whole records, the last one with its line end, and spare bytes after them.
     *
     * @param overlong the bytes are instead the start of a record that passes the limit
     * @param mayHaveQuotes false if the bytes are known to hold no quote character
     */
    record Chunk(byte[] bytes, int from, int to, boolean overlong, boolean mayHaveQuotes) {
        Chunk(byte[] bytes, int from, int to, boolean overlong) {
            this(bytes, from, to, overlong, true);
        }
    }

    private final InputStream in;
    private final int footerRows;
    private final Queue<byte[]> spare = new ConcurrentLinkedQueue<>();
    private byte[] buffer = newBuffer(CHUNK);
    private int start;
    private int filled;
    private long bytesRead;
    private boolean exhausted;
    private boolean afterReturn;
    private boolean sawQuote;

    /** @param footerRows the lines to leave out at the end */
    Chunker(InputStream in, int footerRows) {
        this.in = in;
        this.footerRows = footerRows;
    }

    /** Reads until the buffer is full or the file has no more for now. */
    void fill() throws IOException {
        int room = capacity() - filled;
        int count = 0;
        // The JDK copies each read through a direct buffer of the same size, so a large buffer is filled in parts.
        for (int part = CHUNK; part == CHUNK && count < room; count += part) {
            part = in.readNBytes(buffer, filled + count, Math.min(CHUNK, room - count));
        }
        filled += count;
        bytesRead += count;
        exhausted = count < room;
    }

    /** What has been read and not yet given out; it may end within a record. */
    Chunk head() {
        return new Chunk(buffer, start, filled, false);
    }

    void skip(int bytes) {
        start += bytes;
    }

    /** Passes over the text before this position, if it has not been passed yet, and returns the line ends in it. */
    long skipTo(long position) throws IOException {
        long lines = 0;
        byte previous = 0;
        for (long left = position - (bytesRead - (filled - start)); left > 0; left--) {
            if (start == filled) {
                start = 0;
                filled = 0;
                fill();
                if (filled == 0) {
                    throw FileVersion.changedWhileRead();
                }
            }
            byte next = buffer[start++];
            lines += next == '\r' || (next == '\n' && previous != '\r') ? 1 : 0;
            previous = next;
        }
        return lines;
    }

    /** Doubles the room, so that the head can hold a longer header. False at the limit. */
    boolean grow() {
        if (capacity() >= MAX_RECORD) {
            return false;
        }
        buffer = Arrays.copyOf(buffer, Math.min(MAX_RECORD, 2 * capacity()) + 2 * Bytes.SLACK);
        return true;
    }

    /** Whether the last read reached the end of the file. */
    boolean isExhausted() {
        return exhausted;
    }

    long bytesRead() {
        return bytesRead;
    }

    /**
     * The next chunk, or null if the file has no further whole record.
     *
     * @param complete whether the file is known not to grow, so that its last record needs no line end
     */
    @Nullable
    Chunk next(CsvSyntax syntax, boolean complete) throws IOException {
        while (true) {
            fill();
            if (afterReturn && start < filled) {
                start += buffer[start] == '\n' ? 1 : 0;
                afterReturn = false;
            }
            if (exhausted && complete && start < filled && !ByteSearch.isLineEnd(buffer[filled - 1])) {
                buffer[filled++] = '\n';
            }
            sawQuote = false;
            int whole = endOfRecords(syntax, filled);
            int end = exhausted && complete ? filled : whole;
            // A quote that is never closed must fail the run, and not vanish as a footer.
            if (footerRows > 0 && end == whole) {
                end = startOfFooter(syntax, end);
            }
            if (end > start) {
                return cut(end, false);
            }
            if (exhausted) {
                return null;
            }
            if (start > 0) {
                System.arraycopy(buffer, start, buffer, 0, filled - start);
                filled -= start;
                start = 0;
            } else if (!grow()) {
                return cut(filled, true);
            }
        }
    }

    /** Takes back a chunk that has been parsed. Any thread. */
    void recycle(Chunk chunk) {
        if (chunk.bytes.length == CHUNK + 2 * Bytes.SLACK) {
            spare.add(chunk.bytes);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private Chunk cut(int end, boolean overlong) {
        Chunk chunk = new Chunk(buffer, start, end, overlong, sawQuote);
        int rest = filled - end;
        afterReturn = buffer[end - 1] == '\r';
        byte[] next = rest > CHUNK / 2 ? newBuffer(Math.min(MAX_RECORD, 2 * rest)) : spare.poll();
        buffer = next == null ? newBuffer(CHUNK) : next;
        System.arraycopy(chunk.bytes, end, buffer, 0, rest);
        chunk.bytes[end] = 0;
        start = 0;
        filled = rest;
        return chunk;
    }

    /**
     * Where the footer would start if the file ended at {@code fileEnd}. Blank lines at the very end do not count as
     * footer rows. The caller keeps the possible footer in the buffer until it knows whether more follows.
     */
    private int startOfFooter(CsvSyntax syntax, int fileEnd) {
        int end = fileEnd;
        while (end > start
                && (ByteSearch.isLineEnd(buffer[end - 1])
                        || buffer[end - 1] == ' '
                        || buffer[end - 1] == syntax.delimiter()[0])) {
            end--;
        }
        for (int left = footerRows; left > 0 && end > start; ) {
            boolean crlf = end - start > 1 && buffer[end - 1] == '\n' && buffer[end - 2] == '\r';
            end = endOfRecords(syntax, end - (crlf ? 2 : 1));
            left -= syntax.startsComment(buffer, end, filled) ? 0 : 1;
        }
        return end;
    }

    /**
     * The position after the last line end that is outside quotes, up to the limit. The loop jumps from quote to quote
     * rather than from line to line, so a chunk without quotes costs one search and a short walk back from its end. A
     * quote opens a quoted cell only at the start of a field.
     */
    private int endOfRecords(CsvSyntax syntax, int limit) {
        int end = start;
        for (int at = start; at < limit; ) {
            int quote = ByteSearch.nextQuote(buffer, at, limit, syntax.quote());
            sawQuote |= quote < limit;
            int lineEnd = quote;
            while (lineEnd > at && !ByteSearch.isLineEnd(buffer[lineEnd - 1])) {
                lineEnd--;
            }
            end = lineEnd > at ? lineEnd : end;
            at = quote + 1;
            if (quote < limit
                    && (quote == end || startsField(quote, syntax))
                    && !syntax.startsComment(buffer, end, limit)) {
                // Moves past the closing quote. A quote that another follows is an escaped one, and closes nothing.
                do {
                    at = ByteSearch.nextQuote(buffer, at, limit, syntax.quote()) + 2;
                } while (at <= limit && buffer[at - 1] == syntax.quote());
                at--;
            }
        }
        return end;
    }

    private boolean startsField(int at, CsvSyntax syntax) {
        byte[] delimiter = syntax.delimiter();
        boolean oneByte = delimiter.length == 1 || (syntax.spaceIsPadding() && buffer[at - 1] != ' ');
        return oneByte
                ? buffer[at - 1] == delimiter[0]
                : at - start >= delimiter.length
                        && Arrays.equals(buffer, at - delimiter.length, at, delimiter, 0, delimiter.length);
    }

    private int capacity() {
        return buffer.length - 2 * Bytes.SLACK;
    }

    private static byte[] newBuffer(int capacity) {
        return new byte[capacity + 2 * Bytes.SLACK];
    }
}
