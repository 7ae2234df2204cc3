package dev.tenon.builtin.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.files.BadRows;
import dev.tenon.builtin.files.Headers;
import dev.tenon.data.Bytes;
import dev.tenon.data.Values;
import dev.tenon.data.text.Cells;
import dev.tenon.data.text.ColumnEvidence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits chunks into cells, undoing quotes in place. One thread uses it at a time, and it keeps its arrays. */
final class Splitter {
    static final String QUOTES_AS_DATA = ". If quotes are data in this file, set quoteChar=\"none\"";
    static final String NEVER_CLOSED = "the quote that opens here is never closed" + QUOTES_AS_DATA;

    private final byte[] delimiter;
    private final long delimiterPattern;
    private final CsvSyntax syntax;
    private final byte quoteByte;
    private final List<BadRows.Fault> faults = new ArrayList<>();
    private int[] bounds = new int[1 << 10];
    private int[] rowLines = new int[1 << 8];
    private byte[] bytes = new byte[0];
    private int position;
    private int limit;
    private int used;
    private int line;
    private int rows;
    private int blankRows;
    private int commentRows;
    private int lineOfLastRow;
    private int swallowingLine;
    private boolean quoted;
    private @Nullable String fault;
    private int faultLine;
    private final PlainSplitter plain;

    /** Whether each row of the last chunk is the line of its own number. */
    private boolean rowsAreLines;

    Splitter(CsvSyntax syntax) {
        this.syntax = syntax;
        this.plain = new PlainSplitter(syntax);
        this.quoteByte = syntax.quote();
        this.delimiter = syntax.delimiter();
        this.delimiterPattern = ByteSearch.repeated(delimiter[0]);
    }

    /** The cells of a chunk that {@link PlainSplitter} takes, and else null. Its bytes stay as they are. */
    @Nullable
    Cells splitPlain(Chunker.Chunk chunk, int width) {
        Cells cells = plain.split(chunk, width);
        if (cells != null) {
            begin(chunk);
            rowsAreLines = true;
            line = cells.rows();
            position = limit;
        }
        return cells;
    }

    /** Whether the chunk that {@link #splitPlain} last took has only ASCII. */
    boolean wasAscii() {
        return plain.wasAscii();
    }

    /**
     * The rows that have the right number of cells; the others become {@link #faults}. Lines count from 0.
     *
     * @param least the cells that a row must have; up to {@code width}, missing ones are empty
     */
    Cells split(Chunker.Chunk chunk, int width, int least) {
        begin(chunk);
        rowsAreLines = false;
        while (passComments()) {
            int first = used;
            int rowLine = line;
            readRow();
            if (line - rowLine > 1 && swallowingLine < 0 && mayBeSeveralRows(first, width)) {
                swallowingLine = rowLine;
            }
            boolean regular = used - first == 2 * width && fault == null && bounds[first] < bounds[first + 1];

            if (regular || admit(first, width, least, rowLine)) {
                if (rows == rowLines.length) {
                    rowLines = Arrays.copyOf(rowLines, 2 * rows);
                }
                rowLines[rows++] = rowLine;
            }
        }
        return new Cells(bytes, bounds, rows, width);
    }

    void begin(Chunker.Chunk chunk) {
        bytes = chunk.bytes();
        position = chunk.from();
        limit = chunk.to();
        used = 0;
        line = 0;
        rows = 0;
        blankRows = 0;
        commentRows = 0;
        swallowingLine = -1;
        fault = null;
        faults.clear();
    }

    /** The next row as it stands, or null at the end of the chunk or within a quote that the chunk does not close. */
    @Nullable
    List<String> nextRow() {
        if (!passComments()) {
            return null;
        }
        lineOfLastRow = line;
        used = 0;
        fault = null;
        readRow();
        return position > limit ? null : texts(0);
    }

    /** The line at which the row from {@link #nextRow} began. */
    int lineOfLastRow() {
        return lineOfLastRow;
    }

    /** Whether the quotes in the row from {@link #nextRow} break the rules. */
    boolean isRowBroken() {
        return fault != null;
    }

    /**
     * The line of the first record that may really be several rows, because two quotes that are data were read as
     * enclosing the lines between them; -1 if there is none.
     */
    int swallowingLine() {
        return swallowingLine;
    }

    int commentRows() {
        return commentRows;
    }

    int position() {
        return position;
    }

    int lines() {
        return line;
    }

    int lineOf(int row) {
        return rowsAreLines ? row : rowLines[row];
    }

    int blankRows() {
        return blankRows;
    }

    List<BadRows.Fault> faults() {
        return faults;
    }

    /** Whether the chunk ended within quotes; the last fault then says where they opened. */
    boolean isUnclosed() {
        return position > limit;
    }

    String join(List<String> cells) {
        return cells.stream()
                .map(cell -> CsvFormatter.quoteIfNeeded(cell, new String(delimiter, UTF_8)))
                .collect(Collectors.joining(new String(delimiter, UTF_8)));
    }

    /** Moves to the next row that is no comment. False at the end of the chunk. */
    private boolean passComments() {
        while (position < limit && syntax.startsComment(bytes, position, limit)) {
            while (!ByteSearch.isLineEnd(bytes[position])) {
                position++;
            }
            position += bytes[position] == '\r' && bytes[position + 1] == '\n' ? 2 : 1;
            line++;
            commentRows++;
        }
        return position < limit;
    }

    /**
     * Whether a record that spans lines would also make sense as several whole rows. Many tab-separated files use no
     * quoting, and then two stray quotes look like one cell that encloses all the rows between them.
     */
    private boolean mayBeSeveralRows(int first, int width) {
        if (delimiter[0] != '\t' || width < 2 || fault != null) {
            return false;
        }
        List<String> cells = texts(first);
        List<String[]> lines = String.join("\t", cells)
                .lines()
                .map(text -> text.split("\t", -1))
                .toList();
        return cells.stream().filter(cell -> cell.lines().count() > 1).count() == 1
                && lines.stream().allMatch(parts -> parts.length == width && !parts[0].isEmpty())
                && (lines.size() > 2
                        || IntStream.range(0, width)
                                .anyMatch(column ->
                                        lines.stream().allMatch(parts -> ColumnEvidence.isValue(parts[column]))));
    }

    private void readRow() {
        byte[] in = bytes;
        int at = position;
        int count = used;
        quoted = false;
        while (true) {
            if (count + 2 > bounds.length && !grow(count)) {
                count -= 2;
            }
            int end;
            if (in[at] == quoteByte) {
                end = readQuoted(at, count);
            } else {
                end = nextBreak(at);
                bounds[count] = at;
                bounds[count + 1] = end;
            }
            count += 2;
            if (end >= limit || ByteSearch.isLineEnd(in[end])) {
                position = end + (end < limit && in[end] == '\r' && in[end + 1] == '\n' ? 2 : 1);
                break;
            }
            at = end + (isBareBeforeQuote(end) ? 1 : delimiter.length);
        }
        line++;
        used = count;
    }

    /** Makes room for another cell, unless the row has run far past any real width. */
    private boolean grow(int count) {
        if (count - used > 4 * Headers.MAX_COLUMNS) {
            note("the row has more than " + Headers.MAX_COLUMNS + " fields");
            return false;
        }
        bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        return true;
    }

    /** The next delimiter or line end. Every chunk ends with a line end, so there is one. */
    private int nextBreak(int from) {
        byte[] in = bytes;
        int at = from;
        while (true) {
            long word = Bytes.word(in, at);
            long found = ByteSearch.matches(word, delimiterPattern) | ByteSearch.controls(word);
            if (found == 0) {
                at += 8;
                continue;
            }
            at += Long.numberOfTrailingZeros(found) >>> 3;
            if (in[at] == delimiter[0] ? delimiter.length == 1 || isLongDelimiter(at) : ByteSearch.isLineEnd(in[at])) {
                return at;
            }
            at++;
        }
    }

    private boolean isLongDelimiter(int at) {
        return isBareBeforeQuote(at)
                || (at + delimiter.length <= limit
                        && Arrays.equals(bytes, at, at + delimiter.length, delimiter, 0, delimiter.length));
    }

    private boolean isBareBeforeQuote(int at) {
        return syntax.spaceIsPadding() && bytes[at + 1] == quoteByte;
    }

    /** Reads a quoted cell and returns the break after it, or the limit if it never closes. */
    private int readQuoted(int open, int slot) {
        byte[] in = bytes;
        int openedAt = line;
        int written = open + 1;
        int at = open + 1;
        quoted = true;
        bounds[slot] = written;
        while (true) {
            int quote = nextQuote(at);
            if (quote >= limit) {
                fault = NEVER_CLOSED;
                faultLine = openedAt;
                bounds[slot + 1] = written;
                return limit;
            }
            boolean doubled = in[quote + 1] == quoteByte;
            int length = quote - at + (doubled ? 1 : 0);
            if (written != at) {
                System.arraycopy(in, at, in, written, length);
            }
            written += length;
            at = quote + (doubled ? 2 : 1);
            if (!doubled) {
                bounds[slot + 1] = written;
                return delimiter.length == 1 && in[at] == delimiter[0] ? at : afterQuote(at, openedAt);
            }
        }
    }

    /** The next quote, counting the lines on the way. */
    private int nextQuote(int from) {
        for (int at = from; at < limit; ) {
            long word = Bytes.word(bytes, at);
            long found = ByteSearch.matches(word, ByteSearch.repeated(quoteByte)) | ByteSearch.controls(word);
            at += Long.numberOfTrailingZeros(found) >>> 3;
            if (found != 0 && at < limit) {
                if (bytes[at] == quoteByte) {
                    return at;
                }
                line += ByteSearch.countLines(bytes, at, at + 1);
                at++;
            }
        }
        return limit;
    }

    private int afterQuote(int from, int openedAt) {
        int end = nextBreak(from);
        for (int at = from; at < end && fault == null; at++) {
            if (bytes[at] != ' ') {
                note(
                        openedAt == line
                                ? "text follows a closing quote; a quote within quotes must be doubled" + QUOTES_AS_DATA
                                : "the quote that opens here is not closed on its line, and text follows the next one, "
                                        + (line - openedAt) + " lines further" + QUOTES_AS_DATA);
                faultLine = openedAt;
            }
        }
        return end;
    }

    private void note(String problem) {
        if (fault == null) {
            fault = problem;
            faultLine = line;
        }
    }

    /**
     * Handles a row that is blank, short, long or broken: counts it, pads it or records a fault. Returns whether it is
     * kept.
     */
    private boolean admit(int first, int width, int least, int rowLine) {
        int count = (used - first) / 2;
        int extent = count;
        while (extent > 0 && bounds[first + 2 * extent - 2] == bounds[first + 2 * extent - 1]) {
            extent--;
        }
        if (fault == null && !quoted && (extent == 0 || (count == 1 && width > 1 && Headers.isBlank(texts(first))))) {
            blankRows++;
        } else if (fault != null) {
            faults.add(new BadRows.Fault(faultLine, "", fault, isUnclosed() ? "" : join(texts(first))));
        } else if (extent > width || count < least) {
            String row = join(texts(first));
            faults.add(new BadRows.Fault(
                    rowLine,
                    "",
                    "the row has " + count + (count == 1 ? " field" : " fields") + " where "
                            + (count < least ? least : width) + " are expected: " + Values.quoted(row),
                    row));
        } else {
            int end = first + 2 * width;
            if (end > bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * end);
            }
            Arrays.fill(bounds, Math.min(used, end), end, 0);
            used = end;
            return true;
        }
        fault = null;
        used = first;
        return false;
    }

    private List<String> texts(int first) {
        List<String> texts = new ArrayList<>();
        for (int slot = first; slot < used; slot += 2) {
            texts.add(new String(bytes, bounds[slot], bounds[slot + 1] - bounds[slot], UTF_8));
        }
        return texts;
    }
}
