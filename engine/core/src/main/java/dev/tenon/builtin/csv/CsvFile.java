package dev.tenon.builtin.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.files.BadRows;
import dev.tenon.builtin.files.Charsets;
import dev.tenon.builtin.files.DetectedFormat;
import dev.tenon.builtin.files.FileInput;
import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.GlobFields;
import dev.tenon.builtin.files.Headers;
import dev.tenon.data.Bytes;
import dev.tenon.data.Failures;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.text.Cells;
import dev.tenon.data.text.DeclaredColumns;
import dev.tenon.data.text.Notation;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One open file: its layout, then its chunks. */
final class CsvFile implements Closeable {
    private static final List<Question.Answer> QUOTE_ANSWERS = List.of(
            Question.Answer.setting("Quotes are data", CsvReader.QUOTE.name(), CsvDialect.NO_QUOTE),
            Question.Answer.setting("Quotes enclose values", CsvReader.QUOTE.name(), "\""));

    private static final int ZIP = 0x04034B50;
    private static final int OLD_WORKBOOK = 0xE011CFD0;

    private final FilePart part;
    private final Path path;
    private final CsvDialect dialect;
    private final Chunker chunker;
    private final Queue<Splitter> splitters = new ConcurrentLinkedQueue<>();
    private @Nullable CsvLayout layout;
    private long skippedLines;
    private boolean begun;

    CsvFile(FilePart part, CsvDialect dialect) {
        this.part = part;
        this.path = part.path();
        this.dialect = dialect;
        try {
            this.chunker =
                    new Chunker(part.open(dialect.charset()), dialect.shape().footerRows());
        } catch (IOException e) {
            throw Failures.reading(path, e);
        }
    }

    Path path() {
        return path;
    }

    /**
     * Reads as far as the first record. False if the file has no header, or none yet.
     *
     * @param complete whether the file is known not to grow
     */
    boolean readLayout(@Nullable Schema schema, boolean complete) {
        try {
            do {
                chunker.fill();
                skipTop(complete);
                layout = new LayoutSearch(path, wholeLines(complete), skippedLines + 1, dialect)
                        .find(schema)
                        .orElse(null);
            } while (layout == null && !chunker.isExhausted() && chunker.grow());
        } catch (IOException e) {
            throw failure(e);
        }
        if (layout == null) {
            Chunker.Chunk head = chunker.head();
            int quote = ByteSearch.nextQuote(head.bytes(), head.from(), head.to(), quote());
            if (complete && quote < head.to()) {
                throw faultAt(
                        skippedLines + 1 + ByteSearch.countLines(head.bytes(), head.from(), quote),
                        Splitter.NEVER_CLOSED);
            }
            if (!chunker.isExhausted()) {
                throw faultAt(
                        skippedLines + 1,
                        "there is no header within " + (Chunker.MAX_RECORD >> 20) + " MB, the limit for a record");
            }
            return false;
        }
        if (layout.header().size() > Headers.MAX_COLUMNS) {
            throw faultAt(layout.headerLine(), "the row has more than " + Headers.MAX_COLUMNS + " fields");
        }
        Chunker.Chunk head = chunker.head();
        chunker.skip(Math.min(layout.bodyOffset(), head.to() - head.from()));
        return true;
    }

    /** As {@link #readLayout}, and finds which of a reader's fields the file has. */
    Optional<GlobFields.OfFile> readFields(GlobFields fields, boolean complete) {
        if (!dialect.shape().unionByName()) {
            return readLayout(fields.stored(), complete) ? Optional.of(fields.in(path)) : Optional.empty();
        }
        return readLayout(null, complete) ? Optional.of(fields.in(path, layout().header())) : Optional.empty();
    }

    /** Passes over the records that earlier runs have read, and returns their number of lines. */
    long skipEarlierRecords() {
        try {
            return chunker.skipTo(part.from());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    CsvLayout layout() {
        return requireNonNull(layout);
    }

    /** The cells in a row. */
    int width(Schema schema) {
        return dialect.header() ? layout().header().size() : schema.size();
    }

    /** The notations of the fields, as far as the first rows show them. Close the result. */
    DeclaredColumns declaredColumns(Schema schema, boolean complete) {
        DeclaredColumns declared = new DeclaredColumns(
                schema,
                notation(),
                complete && Files.isRegularFile(path) ? new CsvLookAhead(part, dialect, schema) : null);
        int[] columns = columns(schema);
        for (int field = 0; field < columns.length; field++) {
            for (List<String> row : declared.isOpen(field) ? layout().sample() : List.<List<String>>of()) {
                String text = columns[field] < row.size() ? row.get(columns[field]) : "";
                if (DeclaredColumns.mayTell(text)
                        && Headers.extent(row) <= width(schema)
                        && dialect.spelling().nulls().apply(text) != null) {
                    declared.show(field, text);
                }
                if (!declared.isOpen(field)) {
                    break;
                }
            }
        }
        return declared;
    }

    DetectedFormat taken(Map<String, String> notations) {
        long line = layout().headerLine();
        return new DetectedFormat(
                path.toString(), "", dialect.header() ? line : 0, line - 1, layout().separator(), notations);
    }

    /** The column of each field: by name, or by position if there is no header. */
    int[] columns(Schema schema) {
        String place = path + ", line " + layout().headerLine();
        if (dialect.header()) {
            return Headers.columns(layout().header(), schema, place);
        }
        return IntStream.range(0, schema.size()).toArray();
    }

    Notation notation() {
        return dialect.spelling()
                .notation()
                .or(new Notation(
                        Notation.Mark.UNKNOWN,
                        Notation.DateOrder.UNKNOWN,
                        layout().delimiter().startsWith(",")
                                || layout().header().size() == 1));
    }

    Chunker.@Nullable Chunk next(boolean complete) {
        try {
            if (!complete
                    && Files.size(path) < chunker.bytesRead()
                    && dialect.charset().equals(UTF_8)) {
                throw new TenonException(path + " became shorter while it was followed");
            }
            return chunker.next(dialect.syntax(layout().delimiter()), complete);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /**
     * Splits a chunk and hands the cells to {@code use}, which must not keep them. Any thread.
     *
     * @param width the cells in a row
     * @throws ChunkFault if the rest of the file cannot be read
     */
    <T> T split(Chunker.Chunk chunk, int width, BiFunction<Cells, Splitter, T> use) {
        if (chunk.overlong()) {
            boolean quoted = ByteSearch.nextQuote(chunk.bytes(), chunk.from(), chunk.to(), quote()) < chunk.to();
            throw new ChunkFault(
                    0,
                    (quoted ? "a quote that opens in this record is not closed" : "the record does not end")
                            + " within " + (Chunker.MAX_RECORD >> 20) + " MB, the limit for a record"
                            + (quoted ? Splitter.QUOTES_AS_DATA : ""),
                    quoted ? QUOTE_ANSWERS : List.of());
        }
        Splitter splitter = Objects.requireNonNullElseGet(
                splitters.poll(), () -> new Splitter(dialect.syntax(layout().delimiter())));
        Cells plain = splitter.splitPlain(chunk, width);
        int invalid = plain != null && splitter.wasAscii()
                ? -1
                : FileInput.firstInvalid(chunk.bytes(), chunk.from(), chunk.to());
        if (invalid >= 0) {
            throw new ChunkFault(
                    ByteSearch.countLines(chunk.bytes(), chunk.from(), invalid),
                    FileInput.notInCharset(UTF_8),
                    Charsets.ANSWERS);
        }
        Cells cells = plain != null
                ? plain
                : splitter.split(chunk, width, dialect.header() ? Headers.extent(layout().header()) : width);
        if (splitter.isUnclosed()) {
            BadRows.Fault last = splitter.faults().get(splitter.faults().size() - 1);
            throw new ChunkFault(last.line(), last.error(), QUOTE_ANSWERS);
        }
        if (dialect.quote().isEmpty() && splitter.swallowingLine() >= 0) {
            throw new ChunkFault(
                    splitter.swallowingLine(),
                    "a quote that opens here ends some lines further, but each of those lines is also a whole row;"
                            + " set quoteChar to none if quotes are data in this file, and else to \"",
                    QUOTE_ANSWERS);
        }
        T result = use.apply(dialect.spelling().nulls().apply(cells), splitter);
        splitters.add(splitter);
        chunker.recycle(chunk);
        return result;
    }

    /** Skips a chunk without parsing it, and returns its number of lines. Any thread. */
    int pass(Chunker.Chunk chunk) {
        int lines = ByteSearch.countLines(chunk.bytes(), chunk.from(), chunk.to());
        chunker.recycle(chunk);
        return lines;
    }

    TenonException faultAt(long line, String error) {
        return new TenonException(path + ", line " + line + ": " + error);
    }

    @Override
    public void close() throws IOException {
        chunker.close();
    }

    private byte quote() {
        return dialect.syntax(CsvLayout.ONE_COLUMN).quote();
    }

    /** Passes a byte-order mark and the lines that {@code skipRows} names. */
    private void skipTop(boolean complete) throws IOException {
        Chunker.Chunk head = chunker.head();
        if (!begun && head.to() >= 3) {
            begun = true;
            Charsets.requirePlausibleStart(
                    path, dialect.charset(), new String(head.bytes(), 0, Math.min(head.to(), Charsets.START), UTF_8));
            chunker.skip((Bytes.word(head.bytes(), 0) & 0xFFFFFF) == 0xBFBBEF ? 3 : 0);
        }
        while (skippedLines < dialect.shape().skipRows()) {
            head = chunker.head();
            int end = head.from();
            while (end < head.to() && ByteSearch.countLines(head.bytes(), end, end + 1) == 0) {
                end++;
            }
            if (end < head.to()) {
                chunker.skip(end + 1 - head.from());
                skippedLines++;
            } else if (chunker.isExhausted() || !chunker.grow()) {
                chunker.skip(complete ? end - head.from() : 0);
                return;
            } else {
                chunker.fill();
            }
        }
    }

    private byte[] wholeLines(boolean complete) {
        Chunker.Chunk head = chunker.head();
        boolean all = complete && chunker.isExhausted();
        int end = head.to();
        while (!all && end > head.from() && !ByteSearch.isLineEnd(head.bytes()[end - 1])) {
            end--;
        }
        int invalid = FileInput.firstInvalid(head.bytes(), head.from(), end);
        int start = (int) Bytes.word(head.bytes(), 0);
        if (invalid >= 0 && (start == ZIP || start == OLD_WORKBOOK)) {
            throw faultAt(1, "this is a workbook or a zip archive, not text; read workbooks with SPREADSHEET_READER");
        }
        if (invalid >= 0) {
            throw Charsets.mismatch(
                    path + ", line " + (skippedLines + 1 + ByteSearch.countLines(head.bytes(), head.from(), invalid)),
                    UTF_8);
        }
        byte[] lines = Arrays.copyOfRange(head.bytes(), head.from(), end + 1);
        lines[lines.length - 1] = '\n';
        return lines;
    }

    private TenonException failure(IOException e) {
        return e instanceof CharacterCodingException
                ? Charsets.mismatch(path.toString(), dialect.charset())
                : Failures.reading(path, e);
    }

    /** A fault that ends the run under every {@code dataPolicy}. Its line counts from the start of its chunk. */
    static final class ChunkFault extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final long line;
        private final Question question;

        ChunkFault(long line, String error, List<Question.Answer> answers) {
            super(error);
            this.line = line;
            this.question = new Question(error, "", answers);
        }

        TenonException in(CsvFile file, long chunkLine) {
            return question.at(file.path + ", line " + (chunkLine + line)).failure();
        }
    }
}
