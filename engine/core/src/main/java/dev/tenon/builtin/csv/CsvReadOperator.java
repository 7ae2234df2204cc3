package dev.tenon.builtin.csv;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.files.BadRows;
import dev.tenon.builtin.files.DetectedFormat;
import dev.tenon.builtin.files.FileInput;
import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.FileQueue;
import dev.tenon.builtin.files.GlobFields;
import dev.tenon.builtin.files.InputFiles;
import dev.tenon.builtin.files.ReaderReport;
import dev.tenon.builtin.files.TotalRow;
import dev.tenon.component.Level;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the files in order: it cuts chunks in its steps, and parses them in forks. */
final class CsvReadOperator implements Operator {
    /** What to read. */
    record Job(InputFiles files, CsvDialect dialect, GlobFields fields, BadRows.Policy policy, boolean follow) {}

    private final Job job;
    private final OperatorContext context;
    private final BadRows badRows;
    private final BitSet present = new BitSet();
    private final List<DetectedFormat> taken = new ArrayList<>();
    private @Nullable FileQueue remaining;
    private @Nullable CsvFile file;
    private GlobFields.@Nullable OfFile fields;
    private @Nullable ChunkParser parser;
    private long chunks;
    private long line;
    private long rows;
    private long rowsBeforeFile;
    private long blankRows;
    private long leftOutRows;
    private TotalRow total;
    private boolean sawAllRows;
    private boolean sawLastChunk;

    CsvReadOperator(Job job, OperatorContext context) {
        this.job = job;
        this.context = context;
        this.total = new TotalRow(job.fields.stored());
        this.badRows = new BadRows(job.policy, context);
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
        sawLastChunk = chunks++ % context.share().count() == context.share().index();
        if (!sawLastChunk) {
            sawAllRows = false;
            // This chunk belongs to another cluster member. Each member still cuts the whole file, since only a scan
            // from the start can tell which line ends are within quotes.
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
        return chunkParser.needsOrder() ? Step.AFTER_FORKS : Step.AGAIN;
    }

    private Step openNext() {
        if (remaining == null) {
            remaining = job.files.open(job.fields.stored(), context);
        }
        FilePart next = remaining.next();
        if (next == null) {
            job.fields.warnOfAbsent(present, context);
            badRows.summarize();
            return Step.DONE;
        }
        file = new CsvFile(next, job.dialect);
        rowsBeforeFile = rows;
        return Step.AGAIN;
    }

    private Step readHeader(CsvFile source, boolean complete) throws IOException {
        fields = source.readFields(job.fields, complete).orElse(null);
        if (fields != null) {
            fields.markIn(present);
            parser = new ChunkParser(source, fields.schema(), fields.wanted(context), !job.follow);
            long earlierLines = source.skipEarlierRecords();
            line = source.layout().bodyLine() + earlierLines;
            total = new TotalRow(fields.schema());
            sawAllRows = earlierLines == 0;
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
        if (context.hasForks()) {
            return Step.AFTER_FORKS;
        }
        if (file != null && parser != null) {
            if (sawLastChunk) {
                total.warning(file.path(), sawAllRows).ifPresent(warning -> context.log(Level.WARNING, warning));
            }
            leftOutRows += context.share().index() == 0 ? job.dialect.shape().footerRows() : 0;
            if (taken.size() < ReaderReport.MOST_FILES) {
                taken.add(parser.taken());
            }
        }
        close();
        requireNonNull(remaining).finished(requireNonNull(file).path(), rows - rowsBeforeFile);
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
        leftOutRows += parsed.commentRows();
        total.add(parsed.sums());
        // A chunk of very short rows holds too many for one batch.
        int size = parsed.rows().size();
        int most = 4 * context.batchRows();
        for (int from = 0; from < size; from += most) {
            context.emit(0, requireNonNull(fields).complete(parsed.rows().slice(from, Math.min(size, from + most))));
        }
    }

    @Override
    public ReaderReport report() {
        return new ReaderReport(rows, badRows.count(), blankRows, leftOutRows, List.copyOf(taken));
    }

    @Override
    public void close() throws IOException {
        if (parser != null) {
            parser.close();
        }
        if (file != null) {
            file.close();
        }
    }
}
