package dev.tenon.components.files;

import dev.tenon.component.Binding;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Failures;
import dev.tenon.data.Globs;
import dev.tenon.data.Schema;
import dev.tenon.data.text.BadValue;
import dev.tenon.data.text.Converter;
import dev.tenon.data.text.Notation;
import dev.tenon.data.text.ValueParser;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the files of a glob through {@link RowSource}s, and converts their values to the fields' types. */
public final class RowReadOperator implements Operator {
    /** What to read. */
    public record Job(
            Path files, Schema schema, Notation notation, String policy, boolean follow, RowSource.Opener opener) {
        public Binding bind() {
            ValueParser.checkFormats(schema);
            return Binding.of(context -> new RowReadOperator(this, context))
                    .output(0, schema)
                    .output(1, BadRows.SCHEMA)
                    .endless(follow)
                    .spreads(how -> how.reading(files));
        }
    }

    private record Raw(long line, @Nullable Object[] values) {}

    private static final long FULL_CHARACTERS = 1 << 20;

    private final Job job;
    private final OperatorContext context;
    private final BadRows badRows;
    private final Queue<Path> files;
    private @Nullable RowSource source;
    private List<Converter> converters = List.of();
    private long rows;
    private long blankRows;

    private RowReadOperator(Job job, OperatorContext context) {
        this.job = job;
        this.context = context;
        this.badRows = new BadRows(job.policy, context);
        this.files = new ArrayDeque<>(Globs.existingFiles(job.files));
    }

    @Override
    public Step step() {
        Path file = files.peek();
        if (file == null) {
            badRows.summarize();
            return Step.DONE;
        }
        boolean complete = !job.follow || context.isStopping();
        try {
            source = source == null ? job.opener.open(file) : source;
            if (readBatch(file, source, complete)) {
                return Step.AGAIN;
            }
            if (!complete) {
                return FileInput.awaitGrowth();
            }
            blankRows += source.blankRows();
            close();
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
        source = null;
        converters = List.of();
        files.remove();
        return Step.AGAIN;
    }

    /** False if the source has no more for now. */
    private boolean readBatch(Path file, RowSource from, boolean complete) throws IOException {
        List<Raw> records = new ArrayList<>();
        List<BadRows.Fault> faults = new ArrayList<>();
        boolean more = true;
        for (long characters = 0;
                more && records.size() + faults.size() < context.batchRows() && characters < FULL_CHARACTERS; ) {
            try {
                @Nullable Object[] values = from.next(complete);
                more = values != null;
                if (values != null) {
                    records.add(new Raw(from.line(), values));
                    characters += Arrays.stream(values)
                            .mapToInt(value -> value instanceof String text ? text.length() : 8)
                            .sum();
                }
            } catch (RowSource.BadRecord bad) {
                faults.add(bad.at(from.line()));
            }
        }
        BatchBuilder good = new BatchBuilder(job.schema);
        converters = converters.isEmpty() && !records.isEmpty() ? convertersFor(records) : converters;
        records.forEach(record -> convert(record, good, faults));
        faults.sort(Comparator.comparingLong(BadRows.Fault::line));
        badRows.handle(file, faults);
        rows += good.size();
        context.emit(0, good.take());
        return more;
    }

    /** The first records show how numbers and dates are spelled where they are stored as text. */
    private List<Converter> convertersFor(List<Raw> records) {
        return IntStream.range(0, job.schema.size())
                .mapToObj(i -> {
                    Notation notation = job.notation;
                    for (Raw record : records) {
                        notation = record.values[i] instanceof String text
                                ? notation.orShownBy(job.schema.field(i), text)
                                : notation;
                    }
                    return new Converter(job.schema.field(i), notation, RoundingMode.UNNECESSARY);
                })
                .toList();
    }

    private void convert(Raw record, BatchBuilder good, List<BadRows.Fault> faults) {
        @Nullable Object[] values = new Object[record.values.length];
        for (int i = 0; i < values.length; i++) {
            try {
                values[i] = converters.get(i).convert(record.values[i]);
            } catch (BadValue bad) {
                faults.add(BadRows.Fault.ofValue(
                        record.line,
                        job.schema.field(i),
                        Converter.describe(record.values[i]),
                        bad.getMessage(),
                        Arrays.stream(record.values)
                                .map(value -> value == null ? "" : Converter.describe(value))
                                .collect(Collectors.joining(","))));
                return;
            }
        }
        good.addValues(values);
    }

    @Override
    public BadRows.Report report() {
        return new BadRows.Report(rows, badRows.count(), blankRows);
    }

    @Override
    public void close() throws IOException {
        if (source != null) {
            source.close();
        }
    }
}
