package dev.tenon.flat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.FieldType;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts UTF-8 text into the cells of records. */
public final class FlatSplitter {
    /** The longest record, in bytes. */
    public static final int LONGEST_RECORD = 16 << 20;

    private static final String TOO_FEW = "the record has too few fields; it ends with ";
    private static final int FIRST_BUFFER = 1 << 16;
    private static final int BLOCK_BYTES = 1 << 20;
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final InputStream in;
    private final Options options;
    private final byte[][] comment;
    /** Whether the record has a delimiter of its own, rather than just a last field with one. */
    private final boolean endsAnywhere;

    private byte[][][] ends;
    private final byte[][] recordEnds;
    private final byte[][] fieldEnds;
    /** Whether a delimiter of any kind starts with this byte. */
    private final boolean[] marks = new boolean[256];

    private FlatLayout layout;
    private byte[] buffer = new byte[FIRST_BUFFER];
    private int limit;
    private int recordStart;
    private int at;
    private boolean exhausted;
    /** Whether no delimiter followed the last field read. */
    private boolean lacksEnd;
    /** Where in the record the first delimiter stands that was taken as data, or -1; and the slot that it is in. */
    private int joinedAt;

    private int joinedSlot;

    private long line = 1;
    private long comments;
    private long bytesRead;

    /**
     * Some records.
     *
     * @param cells for each record, its slots and then its whole text
     * @param lines the line on which each record starts
     * @param faults by record, why it could not be cut
     */
    public record Block(BytesColumn cells, long[] lines, int size, Map<Integer, String> faults) {}

    /**
     * @param transcoded whether the text was stored in another charset, so that a byte of a byte field is a character
     * @param joinsLines whether a record delimiter is part of a value, if the record has the right number of fields with it
     */
    public record Options(boolean transcoded, boolean mergesDelimiters, boolean joinsLines, String commentPrefix) {}

    public FlatSplitter(FlatLayout layout, InputStream in, Options options) throws IOException {
        this.layout = layout;
        this.in = in;
        this.options = options;
        this.comment = new byte[][] {options.commentPrefix.getBytes(UTF_8)};
        this.endsAnywhere = !layout.schema()
                        .properties()
                        .getOrDefault("recordDelimiter", "")
                        .isEmpty()
                || !layout.schema().properties().containsKey("type");
        if (lookingAt(new byte[][] {BYTE_ORDER_MARK}) > 0) {
            at += BYTE_ORDER_MARK.length;
        }
        has(FIRST_BUFFER - at);
        String start = new String(buffer, 0, limit, ISO_8859_1);
        this.ends =
                layout.slots().stream().map(slot -> encoded(slot.ends(), start)).toArray(byte[][][]::new);
        this.recordEnds = encoded(layout.recordEnds(), start);
        String between = layout.schema().properties().getOrDefault("fieldDelimiter", "");
        this.fieldEnds =
                encoded(between.isEmpty() || ends.length == 1 ? List.of() : FlatLayout.alternatives(between), start);
    }

    /** Up to this many records; none at the end of the text. */
    public Block next(int most) throws IOException {
        int width = ends.length + 1;
        BytesColumnBuilder cells = new BytesColumnBuilder(most * width, FIRST_BUFFER);
        long[] lines = new long[most];
        Map<Integer, String> faults = new HashMap<>();
        int size = 0;
        for (; size < most && cells.bytesHeld() < BLOCK_BYTES && startsRecord(); size++) {
            lines[size] = line;
            String fault = readRecord(cells);
            while (cells.size() < (size + 1) * width - 1) {
                cells.addNull();
            }
            cells.add(buffer, recordStart, at);
            if (fault != null) {
                faults.put(size, fault);
            }
            countLines();
        }
        return new Block(cells.build(), lines, size, faults);
    }

    /** Passes over records without looking at their fields, as a header needs it. Shows them to {@code header}, and gives how many there were. */
    public long skip(long records, FlatHeader header) throws IOException {
        long skipped = 0;
        for (; skipped < records && startsRecord(); skipped++) {
            if (recordEnds.length == 0) {
                readRecord(new BytesColumnBuilder(ends.length, 0));
            } else {
                skipToRecordEnd();
            }
            header.add(buffer, recordStart, at);
            countLines();
        }
        return skipped;
    }

    /**
     * Passes over the records that start before this position in the text, and gives how many there were.
     *
     * @throws TenonException if the last of them has more than its delimiter after that position
     */
    public long skipTo(long position) throws IOException {
        long skipped = 0;
        for (; position() < position && startsRecord() && position() < position; skipped++) {
            readRecord(new BytesColumnBuilder(ends.length, 0));
            int excess = (int) Math.max(0, position() - position);
            if (excess > 0
                    && Arrays.stream(recordEnds)
                            .noneMatch(end -> Arrays.equals(buffer, at - excess, at, end, 0, end.length))) {
                throw new TenonException(
                        "line " + line
                                + ": an earlier run read this record before it was complete; remove its rows, and the file's entry in incrementalFile");
            }
            countLines();
        }
        return skipped;
    }

    private long position() {
        return bytesRead - (limit - at);
    }

    /** The comment lines so far. */
    public long comments() {
        return comments;
    }

    /** The start of the text that has not been cut yet. */
    public String peek(int bytes) {
        return new String(buffer, at, Math.min(bytes, limit - at), UTF_8);
    }

    /** Goes on with a layout that {@link FlatHeader} has made of the present one. */
    public void rearrange(FlatLayout arranged) {
        layout = arranged;
        if (arranged.slots().size() < ends.length) {
            // Only a plain table can lose columns, and all of those but the last end alike.
            byte[][] last = ends[ends.length - 1];
            ends = Arrays.copyOf(ends, arranged.slots().size());
            ends[ends.length - 1] = last;
        }
    }

    /**
     * Skips comment lines, and returns whether another record follows. Line ends at the very end of the file are no
     * records, unless a record has just one field.
     */
    private boolean startsRecord() throws IOException {
        recordStart = at;
        while (lookingAt(comment) > 0) {
            do {
                at++;
            } while (buffer[at - 1] != '\n' && has(1));
            countLines();
            comments++;
            recordStart = at;
        }
        int ahead = 0;
        while (ends.length > 1
                && ahead < FIRST_BUFFER
                && has(ahead + 1)
                && (buffer[at + ahead] == '\n' || buffer[at + ahead] == '\r')) {
            ahead++;
        }
        return has(ahead + 1);
    }

    private @Nullable String readRecord(BytesColumnBuilder cells) throws IOException {
        joinedAt = -1;
        for (int index = 0; index < ends.length; index++) {
            FlatLayout.Slot slot = layout.slots().get(index);
            String fault = slot.width() > 0 ? fixed(slot, ends[index], cells) : delimited(index, cells);
            if (fault == null && index < ends.length - 1 && lacksEnd && !has(1)) {
                if (slot.endsAtEof() && joinedAt < 0) {
                    return null;
                }
                fault = "the file ends within ";
            }
            if (fault != null) {
                at = joinedAt < 0 ? at : recordStart + joinedAt;
                skipToRecordEnd();
                return joinedAt < 0
                        ? fault + name(slot)
                        : TOO_FEW + name(layout.slots().get(joinedSlot));
            }
        }
        return null;
    }

    private @Nullable String fixed(FlatLayout.Slot slot, byte[][] own, BytesColumnBuilder cells) throws IOException {
        boolean bytes = layout.schema().field(slot.field()).type() == FieldType.BYTE;
        int start = at - recordStart;
        for (int count = -slot.shift(); count < slot.width(); count++) {
            start = count <= 0 ? at - recordStart : start;
            if (!has(1) || (!bytes && lookingAt(recordEnds) > 0)) {
                // Editors drop the padding at the end of a line, which does no harm to text.
                boolean padding =
                        own.length > 0 && layout.schema().field(slot.field()).type() == FieldType.STRING;
                if (!padding && (has(1) || !slot.endsAtEof())) {
                    return "the record is too short; it ends within ";
                }
                break;
            }
            do {
                at++;
            } while ((!bytes || options.transcoded) && has(1) && (buffer[at] & 0xC0) == 0x80);
        }
        cells.add(buffer, recordStart + start, at);
        int length = lookingAt(own);
        at += length;
        lacksEnd = true;
        return length == 0 && own.length > 0 && has(1) ? "the record is too long; it goes on after " : null;
    }

    private @Nullable String delimited(int index, BytesColumnBuilder cells) throws IOException {
        byte[][] own = ends[index];
        boolean last = index == ends.length - 1;
        int start = at - recordStart;
        byte[] unquoted = has(1) && layout.quotes().indexOf(buffer[at]) >= 0 ? quoted() : null;
        int closed = at - recordStart;
        int length = 0;
        for (; has(1); at++) {
            if (marks[buffer[at] & 0xFF]) {
                length = lookingAt(own);
                if (length > 0) {
                    break;
                }
                if (last && lookingAt(fieldEnds) > 0) {
                    return "the record has too many fields; it goes on after ";
                }
                if (!last && endsAnywhere && joinedAt < 0 && lookingAt(recordEnds) > 0) {
                    if (!options.joinsLines || index == 0) {
                        return TOO_FEW;
                    }
                    joinedAt = at - recordStart;
                    joinedSlot = index;
                }
            }
        }
        if (unquoted == null) {
            cells.add(buffer, recordStart + start, at);
        } else if (new String(buffer, recordStart + closed, at - recordStart - closed, UTF_8).isBlank()) {
            cells.add(unquoted);
        } else {
            return "text follows the closing quote of ";
        }
        lacksEnd = length == 0;
        for (; length > 0; length = options.mergesDelimiters ? lookingAt(own) : 0) {
            at += length;
        }
        return null;
    }

    private byte[] quoted() throws IOException {
        byte quote = buffer[at++];
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        while (has(1)) {
            byte next = buffer[at++];
            if (next == quote && (!has(1) || buffer[at] != quote)) {
                return value.toByteArray();
            }
            at += next == quote ? 1 : 0;
            value.write(next);
        }
        throw new TenonException("line " + line + ": a quote is never closed");
    }

    private void skipToRecordEnd() throws IOException {
        while (recordEnds.length > 0 && has(1)) {
            int length = lookingAt(recordEnds);
            at += Math.max(1, length);
            if (length > 0) {
                return;
            }
        }
    }

    /** The length of the longest of these that stands here, or 0. */
    private int lookingAt(byte[][] texts) throws IOException {
        int longest = 0;
        for (byte[] text : texts) {
            if (text.length > longest
                    && has(text.length)
                    && buffer[at] == text[0]
                    && (text.length == 1 || Arrays.equals(buffer, at, at + text.length, text, 0, text.length))) {
                longest = text.length;
            }
        }
        return longest;
    }

    private boolean has(int bytes) throws IOException {
        return at + bytes <= limit || fill(bytes);
    }

    private boolean fill(int bytes) throws IOException {
        while (at + bytes > limit && !exhausted) {
            if (limit - recordStart >= LONGEST_RECORD) {
                throw new TenonException("line " + line + ": the record is longer than " + (LONGEST_RECORD >> 20)
                        + " MB; check the delimiters and quotes");
            }
            byte[] target = recordStart == 0 && limit == buffer.length ? new byte[2 * buffer.length] : buffer;
            System.arraycopy(buffer, recordStart, target, 0, limit - recordStart);
            buffer = target;
            at -= recordStart;
            limit -= recordStart;
            recordStart = 0;
            int read = in.read(buffer, limit, buffer.length - limit);
            exhausted = read < 0;
            limit += Math.max(0, read);
            bytesRead += Math.max(0, read);
        }
        return at + bytes <= limit;
    }

    private void countLines() {
        for (int i = recordStart; i < at; i++) {
            line += buffer[i] == '\n' ? 1 : 0;
        }
    }

    private String name(FlatLayout.Slot slot) {
        return "field " + Values.quoted(layout.schema().field(slot.field()).name());
    }

    /**
     * The delimiters as bytes, with the other kind of line end added. A delimiter that ends in LF also matches CRLF,
     * unless the last field holds raw bytes, of which the CR could be one. One that ends in CRLF also matches LF, if
     * the start of the file has no CRLF.
     */
    private byte[][] encoded(List<String> delimiters, String start) {
        int last = layout.slots().get(layout.slots().size() - 1).field();
        boolean endsWithBytes = layout.schema().field(last).type() == FieldType.BYTE;
        List<String> all = new ArrayList<>(delimiters);
        for (String delimiter : delimiters) {
            if (delimiter.endsWith("\r\n") && !start.contains("\r\n")) {
                all.add(delimiter.substring(0, delimiter.length() - 2) + "\n");
            } else if (delimiter.endsWith("\n") && !delimiter.endsWith("\r\n") && !endsWithBytes) {
                all.add(delimiter.substring(0, delimiter.length() - 1) + "\r\n");
            }
        }
        byte[][] encoded = all.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
        for (byte[] text : encoded) {
            marks[text[0] & 0xFF] = true;
        }
        return encoded;
    }
}
