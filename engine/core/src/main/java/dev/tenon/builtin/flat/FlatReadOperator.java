package dev.tenon.builtin.flat;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.files.BadRows;
import dev.tenon.builtin.files.Charsets;
import dev.tenon.builtin.files.FileInput;
import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.FileQueue;
import dev.tenon.builtin.files.GlobFields;
import dev.tenon.builtin.files.InputFiles;
import dev.tenon.builtin.files.ReaderReport;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Failures;
import dev.tenon.data.FieldType;
import dev.tenon.data.Question;
import dev.tenon.data.TenonException;
import dev.tenon.flat.FlatHeader;
import dev.tenon.flat.FlatLayout;
import dev.tenon.flat.FlatParser;
import dev.tenon.flat.FlatSplitter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts files into records in its steps, and converts their values on all cores. */
final class FlatReadOperator implements Operator {
    record Counts(long skip, long skipPerFile, long most, long mostPerFile, int footer) {}

    record Spec(
            InputFiles files,
            GlobFields fields,
            boolean unionByName,
            Charset charset,
            FlatLayout layout,
            FlatParser parser,
            FlatSplitter.Options options,
            BadRows.Policy policy,
            Counts counts) {}

    private final OperatorContext context;
    private final Spec spec;
    private final BadRows badRows;

    private @Nullable FileQueue files;
    private @Nullable FilePart current;
    private @Nullable InputStream in;
    private @Nullable FlatSplitter splitter;
    private FlatParser parser;
    private long toSkip;
    private long left;
    private long leftInFile;
    private long rows;
    private long leftOutRows;
    private long rowsOfFile;
    private long earlierRecords;

    FlatReadOperator(OperatorContext context, Spec spec) {
        this.context = context;
        this.spec = spec;
        this.badRows = new BadRows(spec.policy, context);
        this.parser = spec.parser;
        this.toSkip = spec.counts.skip;
        this.left = spec.counts.most;
    }

    @Override
    public Step step() {
        files = files == null ? spec.files.open(spec.fields.stored(), context) : files;
        current = current == null ? files.next() : current;
        if (current == null) {
            badRows.summarize();
            return Step.DONE;
        }
        Path file = current.path();
        try {
            if (readBlock(current)) {
                return Step.AGAIN;
            }
            if (context.hasForks()) {
                return Step.AFTER_FORKS;
            }
            leftOutRows += requireNonNull(splitter).comments();
            close();
            files.finished(file, rowsOfFile);
            rowsOfFile = 0;
            current = null;
            return Step.AGAIN;
        } catch (CharacterCodingException e) {
            throw Charsets.mismatch(file.toString(), spec.charset);
        } catch (IOException e) {
            throw Failures.reading(file, e);
        } catch (TenonException e) {
            throw e instanceof Question.Unanswered ? e : new TenonException(file + ", " + e.getMessage(), e);
        }
    }

    private boolean readBlock(FilePart part) throws IOException {
        Path file = part.path();
        if (splitter == null) {
            in = part.open(spec.charset);
            splitter = new FlatSplitter(spec.layout, in, spec.options);
            if (spec.layout.schema().fields().stream().noneMatch(field -> field.type() == FieldType.BYTE)) {
                Charsets.requirePlausibleStart(file, spec.charset, splitter.peek(Charsets.START));
            }
            long aboveFooter =
                    spec.counts.footer == 0 ? Long.MAX_VALUE : Math.max(0, countRecords(file) - spec.counts.footer);
            FlatHeader header = new FlatHeader(spec.layout);
            splitter.skip(spec.counts.skipPerFile, header);
            FlatLayout named = spec.unionByName ? header.named() : null;
            long skipped = splitter.skip(toSkip, header);
            toSkip -= skipped;
            FlatLayout arranged = named == null ? header.arranged() : named;
            splitter.rearrange(arranged);
            earlierRecords = splitter.skipTo(part.from());
            parser = spec.parser.withLayout(arranged);
            leftInFile = Math.min(spec.counts.mostPerFile, Math.max(0, aboveFooter - skipped));
        }
        FlatSplitter.Block block = splitter.next((int) Math.min(context.batchRows(), Math.min(left, leftInFile)));
        left -= block.size();
        leftInFile -= block.size();
        if (block.size() > 0) {
            FlatParser ofThisFile = parser;
            context.fork(() -> ofThisFile.parse(block), parsed -> deliver(file, parsed));
        }
        return block.size() > 0;
    }

    /**
     * Counts the records after the header, in a separate pass over the file. Only that can tell where the footer
     * starts.
     */
    private long countRecords(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new TenonException("skipFooterRows needs a file that can be read twice");
        }
        try (InputStream again = FileInput.open(file, spec.charset)) {
            FlatSplitter counter = new FlatSplitter(spec.layout, again, spec.options);
            FlatHeader header = new FlatHeader(spec.layout);
            counter.skip(spec.counts.skipPerFile, header);
            counter.rearrange(spec.unionByName ? header.named() : spec.layout);
            long count = 0;
            for (int size = 1; size > 0; count += size) {
                size = counter.next(context.batchRows()).size();
            }
            leftOutRows += Math.min(count, spec.counts.footer);
            return count;
        }
    }

    private void deliver(Path file, FlatParser.Parsed parsed) {
        List<BadRows.Fault> faults = parsed.problems().stream()
                .map(each -> new BadRows.Fault(each.line(), each.field(), each.message(), each.record()))
                .toList();
        badRows.handle(file, faults);
        int size = parsed.batch().size();
        context.emit(
                0,
                spec.fields
                        .in(file)
                        .complete(AutoFilling.fill(
                                spec.layout.schema(), parsed.batch(), file, rows, earlierRecords + rowsOfFile)));
        rowsOfFile += size;
        rows += size;
    }

    @Override
    public Object report() {
        return new ReaderReport(rows, badRows.count(), 0, leftOutRows, List.of());
    }

    @Override
    public void close() throws IOException {
        splitter = null;
        if (in != null) {
            in.close();
        }
    }
}
