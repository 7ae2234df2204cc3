package dev.tenon.builtin.csv;

import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.ReaderBinding;
import dev.tenon.builtin.files.TableShape;
import dev.tenon.builtin.files.ValueSpelling;
import dev.tenon.data.Batch;
import dev.tenon.data.Failures;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A CSV file with a header, read as text on the caller's thread. Any bad row is an error. */
public final class CsvTexts implements Closeable {
    private final CsvFile file;
    private final Schema schema;
    private final ChunkParser parser;
    private long line;

    public CsvTexts(Path path, Charset charset) {
        file = new CsvFile(
                FilePart.whole(path), new CsvDialect(charset, "", "", TableShape.USUAL, ValueSpelling.USUAL));
        try {
            if (!file.readLayout(null, true)) {
                throw new TenonException(path + " is empty, so it has no header");
            }
        } catch (TenonException e) {
            close();
            throw e;
        }
        schema = ReaderBinding.textFields(path, file.layout().header());
        BitSet all = new BitSet();
        all.set(0, schema.size());
        parser = new ChunkParser(file, schema, all, true);
        line = file.layout().bodyLine();
    }

    public List<String> names() {
        return schema.names();
    }

    /** The next rows, possibly none; null at the end. */
    public @Nullable Batch next() {
        Chunker.Chunk chunk = file.next(true);
        if (chunk == null) {
            return null;
        }
        try {
            ChunkParser.Parsed parsed = parser.parse(chunk);
            if (!parsed.faults().isEmpty()) {
                throw new TenonException(
                        parsed.faults().get(0).linesFurther(line).describe(file.path()));
            }
            line += parsed.lines();
            return parsed.rows();
        } catch (CsvFile.ChunkFault fault) {
            throw fault.in(file, line);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw Failures.reading(file.path(), e);
        }
    }
}
