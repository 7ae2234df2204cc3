package dev.tenon.components.csv;

import dev.tenon.component.Level;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.components.files.BadRows;
import dev.tenon.components.files.FileInput;
import dev.tenon.data.Globs;
import dev.tenon.data.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the files in order: it cuts chunks in its steps, and parses them in forks. */
final class CsvReadOperator implements Operator {
    /** What to read. */
    record Job(Path files, CsvDialect dialect, Schema schema, String policy, boolean follow) {}

    private final Job job;
    private final OperatorContext context;
    private final BadRows badRows;
    private final BitSet stored = new BitSet();
    private @Nullable Iterator<Path> remaining;
    private @Nullable CsvFile file;
    private @Nullable ChunkParser parser;
    private long chunks;
    private long line;
    private long rows;
    private long blankRows;

    CsvReadOperator(Job job, OperatorContext context) {
        this.job = job;
        this.context = context;
        this.badRows = new BadRows(job.policy, context);
        IntStream.range(0, job.schema.size())
                .filter(field -> context.isWanted(0, field))
                .forEach(stored::set);
    }

    @Override
    public Step step() throws IOException {
        boolean complete = !job.follow || context.isStopping();
        if (file == null) {
            return openNext();
        }
        if (parser == null) {
            return readHeader(file, complete);
        }
        Chunker.Chunk chunk = file.next(complete);
        if (chunk == null) {
            return complete ? endFile() : FileInput.awaitGrowth();
        }
        CsvFile source = file;
        if (chunks++ % context.share().count() != context.share().index()) {
            // Every instance finds every chunk, since only a scan from the start knows what is within quotes.
            context.fork(() -> source.pass(chunk), lines -> line += lines);
            return Step.AGAIN;
        }
        ChunkParser chunkParser = parser;
        context.<Runnable>fork(
                () -> {
                    try {
                        ChunkParser.Parsed parsed = chunkParser.parse(chunk);
                        return () -> deliver(source, parsed);
                    } catch (CsvFile.ChunkFault fault) {
                        return () -> {
                            throw fault.in(source, line);
                        };
                    }
                },
                Runnable::run);
        return Step.AGAIN;
    }

    private Step openNext() {
        if (context.hasForks()) {
            return Step.AFTER_FORKS;
        }
        if (remaining == null) {
            remaining = Globs.existingFiles(job.files).iterator();
        }
        if (!remaining.hasNext()) {
            badRows.summarize();
            return Step.DONE;
        }
        file = new CsvFile(remaining.next(), job.dialect);
        return Step.AGAIN;
    }

    private Step readHeader(CsvFile source, boolean complete) throws IOException {
        if (source.readLayout(job.schema, complete)) {
            parser = new ChunkParser(source, job.schema, job.dialect.header(), stored);
            line = source.bodyLine();
            return Step.AGAIN;
        }
        if (!complete) {
            return FileInput.awaitGrowth();
        }
        if (job.dialect.header()) {
            context.log(Level.WARNING, source.path() + " is empty");
        }
        return endFile();
    }

    private Step endFile() throws IOException {
        close();
        file = null;
        parser = null;
        return Step.AGAIN;
    }

    private void deliver(CsvFile source, ChunkParser.Parsed parsed) {
        badRows.handle(
                source.path(),
                parsed.faults().stream().map(fault -> fault.linesFurther(line)).toList());
        line += parsed.lines();
        rows += parsed.rows().size();
        blankRows += parsed.blankRows();
        // A chunk of very short rows is several batches' worth.
        int size = parsed.rows().size();
        int most = 4 * context.batchRows();
        for (int from = 0; from < size; from += most) {
            context.emit(0, parsed.rows().slice(from, Math.min(size, from + most)));
        }
    }

    @Override
    public BadRows.Report report() {
        return new BadRows.Report(rows, badRows.count(), blankRows);
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
