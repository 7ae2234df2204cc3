package dev.tenon.components.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.components.files.BadRows;
import dev.tenon.components.files.FileInput;
import dev.tenon.components.files.Headers;
import dev.tenon.data.Bytes;
import dev.tenon.data.Failures;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.text.Cells;
import dev.tenon.data.text.Notation;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One open file: its layout, then its chunks. */
final class CsvFile implements Closeable {
    private final Path path;
    private final CsvDialect dialect;
    private final Chunker chunker;
    private final Queue<Splitter> splitters = new ConcurrentLinkedQueue<>();
    private @Nullable CsvLayout layout;
    private long skippedLines;
    private boolean begun;

    CsvFile(Path path, CsvDialect dialect) {
        this.path = path;
        this.dialect = dialect;
        try {
            this.chunker = new Chunker(FileInput.open(path, dialect.charset()));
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
                layout = CsvLayout.of(wholeLines(complete), dialect, schema).orElse(null);
            } while (layout == null && !chunker.isExhausted() && chunker.grow());
        } catch (IOException e) {
            throw failure(e);
        }
        if (layout == null) {
            Chunker.Chunk head = chunker.head();
            int quote = Words.nextQuote(head.bytes(), head.from(), head.to());
            if (complete && quote < head.to()) {
                throw faultAt(
                        skippedLines + 1 + Words.countLines(head.bytes(), head.from(), quote),
                        "the quote that opens here is never closed");
            }
            if (!chunker.isExhausted()) {
                throw faultAt(
                        skippedLines + 1,
                        "there is no header within " + (Chunker.MAX_RECORD >> 20) + " MB, the limit for a record");
            }
            return false;
        }
        if (layout.header().size() > Headers.MAX_COLUMNS) {
            throw faultAt(
                    skippedLines + layout.headerLine(), "the row has more than " + Headers.MAX_COLUMNS + " fields");
        }
        Chunker.Chunk head = chunker.head();
        chunker.skip(Math.min(layout.bodyOffset(), head.to() - head.from()));
        return true;
    }

    CsvLayout layout() {
        return requireNonNull(layout);
    }

    /** The line of the first record. */
    long bodyLine() {
        return skippedLines + layout().bodyLine();
    }

    /** The column of each field: by name, or by position if there is no header. */
    int[] columns(Schema schema) {
        String place = path + ", line " + (skippedLines + layout().headerLine());
        if (dialect.header()) {
            return Headers.columns(layout().header(), schema, place);
        }
        return IntStream.range(0, schema.size()).toArray();
    }

    Notation notation() {
        return dialect.notation()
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
            return chunker.next(layout().delimiterBytes(), complete);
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
            boolean quoted = Words.nextQuote(chunk.bytes(), chunk.from(), chunk.to()) < chunk.to();
            throw new ChunkFault(
                    0,
                    (quoted ? "a quote that opens in this record is not closed" : "the record does not end")
                            + " within " + (Chunker.MAX_RECORD >> 20) + " MB, the limit for a record");
        }
        int invalid = FileInput.firstInvalid(chunk.bytes(), chunk.from(), chunk.to());
        if (invalid >= 0) {
            throw new ChunkFault(Words.countLines(chunk.bytes(), chunk.from(), invalid), FileInput.notInCharset(UTF_8));
        }
        Splitter splitter =
                Objects.requireNonNullElseGet(splitters.poll(), () -> new Splitter(layout().delimiterBytes()));
        Cells cells = splitter.split(chunk, width, dialect.header() ? Headers.extent(layout().header()) : width);
        if (splitter.isUnclosed()) {
            BadRows.Fault last = splitter.faults().get(splitter.faults().size() - 1);
            throw new ChunkFault(last.line(), last.error());
        }
        T result = use.apply(cells, splitter);
        splitters.add(splitter);
        chunker.recycle(chunk);
        return result;
    }

    /** Lets a chunk go by, and gives its lines. Any thread. */
    int pass(Chunker.Chunk chunk) {
        int lines = Words.countLines(chunk.bytes(), chunk.from(), chunk.to());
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

    /** Passes a byte-order mark and the lines that {@code skipRows} names. */
    private void skipTop(boolean complete) throws IOException {
        Chunker.Chunk head = chunker.head();
        if (!begun && head.to() >= 3) {
            begun = true;
            chunker.skip((Bytes.word(head.bytes(), 0) & 0xFFFFFF) == 0xBFBBEF ? 3 : 0);
        }
        while (skippedLines < dialect.skipRows()) {
            head = chunker.head();
            int end = head.from();
            while (end < head.to() && Words.countLines(head.bytes(), end, end + 1) == 0) {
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
        while (!all && end > head.from() && !Words.isLineEnd(head.bytes()[end - 1])) {
            end--;
        }
        int invalid = FileInput.firstInvalid(head.bytes(), head.from(), end);
        if (invalid >= 0) {
            boolean workbook = (int) Bytes.word(head.bytes(), 0) == 0x04034B50;
            throw faultAt(
                    skippedLines + 1 + Words.countLines(head.bytes(), head.from(), invalid),
                    workbook
                            ? "this is a workbook or a zip archive, not text; read .xlsx with SPREADSHEET_READER"
                            : FileInput.notInCharset(UTF_8));
        }
        byte[] lines = Arrays.copyOfRange(head.bytes(), head.from(), end + 1);
        lines[lines.length - 1] = '\n';
        return lines;
    }

    private TenonException failure(IOException e) {
        return e instanceof CharacterCodingException
                ? new TenonException(path + ": " + FileInput.notInCharset(dialect.charset()), e)
                : Failures.reading(path, e);
    }

    /** A fault that no data policy can pass, at a line within its chunk. */
    static final class ChunkFault extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final long line;

        ChunkFault(long line, String error) {
            super(error);
            this.line = line;
        }

        TenonException in(CsvFile file, long chunkLine) {
            return file.faultAt(chunkLine + line, String.valueOf(getMessage()));
        }
    }
}
