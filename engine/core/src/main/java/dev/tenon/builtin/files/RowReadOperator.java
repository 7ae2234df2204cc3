package dev.tenon.builtin.files;

import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Inspection;
import dev.tenon.component.Level;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Failures;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.text.BadValue;
import dev.tenon.data.text.Converter;
import dev.tenon.data.text.DeclaredColumns;
import dev.tenon.data.text.ValueParser;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the files of a glob through {@link RowSource}s, and converts their values to the fields' types. */
public final class RowReadOperator implements Operator {
    /** What to read. */
    public record Job(
            InputFiles files,
            GlobFields fields,
            ValueSpelling spelling,
            BadRows.Policy policy,
            boolean follow,
            RowSource.Opener opener) {
        public Binding bind(Binder binder) {
            Schema schema = fields.output();
            ValueParser.checkFormats(schema);
            return Binding.of(context -> new RowReadOperator(this, context))
                    .output(0, schema)
                    .output(1, BadRows.SCHEMA)
                    .endless(follow)
                    .inspecting(ReaderBinding.inspection(binder, schema, this::inspect))
                    .spreads(how -> how.reading(files.named()));
        }

        /** Replaces the values that {@code nullValues} lists with null, in place. */
        @Nullable
        Object[] withoutNulls(@Nullable Object[] values) {
            Arrays.setAll(values, i -> spelling.nulls().apply(values[i]));
            return values;
        }

        private Inspection inspect(Path file) throws IOException {
            RowLookAhead top = new RowLookAhead(FilePart.whole(file), this);
            try (DeclaredColumns columns = new DeclaredColumns(fields.stored(), spelling.notation(), top)) {
                int rows = 0;
                while (rows < Headers.SEARCHED_ROWS && top.advance(columns)) {
                    rows++;
                }
                return new Inspection(
                        top.source().taken().with(columns.taken()).inWords(),
                        top.source().questions());
            }
        }
    }

    private record Raw(long line, @Nullable Object[] values) {}

    /** One file that is being read. */
    private record Open(
            FilePart part,
            long rowsBefore,
            GlobFields.OfFile fields,
            RowSource source,
            DeclaredColumns columns,
            List<Converter> converters,
            TotalRow total) {}

    private static final long FULL_CHARACTERS = 1 << 20;

    private final Job job;
    private final Schema schema;
    private final OperatorContext context;
    private final BadRows badRows;

    private final List<DetectedFormat> taken = new ArrayList<>();
    private final BitSet present = new BitSet();
    private @Nullable FileQueue files;
    private @Nullable FilePart current;
    private @Nullable Open open;
    private boolean shownFirstRows;
    private long rows;
    private long blankRows;
    private long leftOutRows;

    private RowReadOperator(Job job, OperatorContext context) {
        this.job = job;
        this.schema = job.fields.stored();
        this.context = context;
        this.badRows = new BadRows(job.policy, context);
    }

    @Override
    public Step step() {
        files = files == null ? job.files.open(schema, context) : files;
        current = current == null ? files.next() : current;
        FilePart file = current;
        if (file == null) {
            warnOfAbsentFields();
            badRows.summarize();
            return Step.DONE;
        }
        boolean complete = !job.follow || context.isStopping();
        try {
            open = open == null ? open(file) : open;
            if (readBatch(open, complete)) {
                return Step.AGAIN;
            }
            if (!complete) {
                return FileInput.awaitGrowth();
            }
            finish(open);
            files.finished(file.path(), rows - open.rowsBefore);
        } catch (IOException e) {
            throw Failures.reading(file.path(), e);
        }
        open = null;
        current = null;
        return Step.AGAIN;
    }

    private Open open(FilePart file) throws IOException {
        DeclaredColumns columns = new DeclaredColumns(
                schema,
                job.spelling.notation(),
                job.follow || !Files.isRegularFile(file.path()) ? null : new RowLookAhead(file, job));
        shownFirstRows = false;
        return new Open(
                file,
                rows,
                job.fields.in(file.path()),
                job.opener.open(file),
                columns,
                IntStream.range(0, schema.size())
                        .mapToObj(i -> new Converter(schema.field(i), columns.of(i), RoundingMode.UNNECESSARY))
                        .toList(),
                new TotalRow(schema));
    }

    /** False if the source has no more for now. */
    private boolean readBatch(Open file, boolean complete) throws IOException {
        List<Raw> records = new ArrayList<>();
        List<BadRows.Fault> faults = new ArrayList<>();
        boolean more = true;
        for (long characters = 0;
                more && records.size() + faults.size() < context.batchRows() && characters < FULL_CHARACTERS; ) {
            try {
                @Nullable Object[] values = file.source.next(complete);
                more = values != null;
                if (values != null && isNew(file)) {
                    records.add(new Raw(file.source.line(), job.withoutNulls(values)));
                    characters += Arrays.stream(values)
                            .mapToInt(value -> value instanceof String text ? text.length() : 8)
                            .sum();
                }
            } catch (RowSource.BadRecord bad) {
                if (isNew(file)) {
                    faults.add(bad.at(file.source.line()));
                }
            }
        }
        if (!shownFirstRows || !file.columns.canLookAhead()) {
            records.forEach(record -> RowLookAhead.show(record.values, file.columns));
            shownFirstRows = true;
        }
        BatchBuilder good = new BatchBuilder(schema);
        Raw last = null;
        for (Raw record : records) {
            last = convert(file, record, good, faults) ? record : last;
        }
        faults.sort(Comparator.comparingLong(BadRows.Fault::line));
        badRows.handle(file.part.path(), faults);
        Batch batch = good.take();
        if (last != null && file.source.mayEndWithTotals()) {
            file.total.add(TotalRow.Part.of(schema, batch, texts(last)));
        }
        rows += batch.size();
        context.emit(0, file.fields.complete(batch));
        return more;
    }

    /** Whether the record that was read last lies after those of earlier runs. */
    private boolean isNew(Open file) {
        context.checkCancelled();
        return file.part.from() == 0 || file.source.line() > file.part.linesBefore();
    }

    /** False if the record is bad. */
    private boolean convert(Open file, Raw record, BatchBuilder good, List<BadRows.Fault> faults) {
        @Nullable Object[] values = new Object[record.values.length];
        for (int i = 0; i < values.length; i++) {
            try {
                values[i] = file.converters.get(i).convert(record.values[i]);
            } catch (BadValue bad) {
                faults.add(BadRows.Fault.ofValue(
                        record.line,
                        schema.field(i),
                        Converter.describe(record.values[i]),
                        bad,
                        String.join(",", texts(record))));
                return false;
            }
        }
        for (int i = 0; i < values.length; i++) {
            file.converters.get(i).add(good.column(i), values[i], record.values[i]);
        }
        good.endRow();
        return true;
    }

    private static List<String> texts(Raw record) {
        return Arrays.stream(record.values)
                .map(value -> value == null ? "" : Converter.describe(value))
                .toList();
    }

    private void finish(Open file) throws IOException {
        blankRows += file.source.blankRows();
        leftOutRows += file.source.leftOutRows();
        IntStream.range(0, schema.size()).filter(file.source::hadField).forEach(present::set);
        file.source.questions().forEach(question -> context.log(Level.WARNING, question.text()));
        file.total.warning(file.part.path(), true).ifPresent(warning -> context.log(Level.WARNING, warning));
        if (taken.size() < ReaderReport.MOST_FILES) {
            taken.add(file.source.taken().with(file.columns.taken()));
        }
        close();
    }

    private void warnOfAbsentFields() {
        for (int field = present.nextClearBit(0);
                rows > 0 && field < schema.size();
                field = present.nextClearBit(field + 1)) {
            context.log(
                    Level.WARNING,
                    "no record of " + job.files.named() + " has the field "
                            + Values.quoted(schema.field(field).name()) + ", so it is always null; check its name");
        }
    }

    @Override
    public ReaderReport report() {
        return new ReaderReport(rows, badRows.count(), blankRows, leftOutRows, List.copyOf(taken));
    }

    @Override
    public void close() throws IOException {
        if (open != null) {
            open.columns.close();
            open.source.close();
        }
    }
}
