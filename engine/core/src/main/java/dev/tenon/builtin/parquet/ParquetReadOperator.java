package dev.tenon.builtin.parquet;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.FileQueue;
import dev.tenon.builtin.files.GlobFields;
import dev.tenon.builtin.files.InputFiles;
import dev.tenon.builtin.files.ReaderReport;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.TenonException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files in order, and several row groups at once. Only the earliest of those sends its rows on. The others
 * read ahead as far as the memory allows, so a row group of any size needs no more than a page of each column.
 */
final class ParquetReadOperator implements Operator {
    /** The part of the run's budget that reading ahead may use. */
    private static final int BUDGET_SHARE = 8;

    /** A row group that is being read. */
    private static final class OpenGroup {
        private final ParquetFile file;
        private final GlobFields.OfFile fields;
        private final RowGroupReader reader;
        private final PageBuffers buffers;
        private final Queue<Batch> ready = new ArrayDeque<>();
        private long bufferBytes;
        private boolean forked;
        private boolean started;

        /** Kept until the group is the earliest, so that the same fault is reported on any number of cores. */
        private @Nullable TenonException failure;

        OpenGroup(ParquetFile file, GlobFields.OfFile fields, RowGroupReader reader, PageBuffers buffers) {
            this.fields = fields;
            this.file = file;
            this.reader = reader;
            this.buffers = buffers;
        }

        boolean canReadOn() {
            return !forked && failure == null && !reader.isDone();
        }
    }

    private final InputFiles input;
    private final GlobFields fields;
    private final boolean unionByName;
    private final OperatorContext context;
    private final BitSet present = new BitSet();
    private final Deque<OpenGroup> open = new ArrayDeque<>();
    private final Queue<PageBuffers> spareBuffers = new ArrayDeque<>();
    private final Deque<ParquetFile> openFiles = new ArrayDeque<>();
    private final Map<Path, Long> rowsByFile = new HashMap<>();
    private @Nullable FileQueue files;
    private Iterator<RowGroup> groups = Collections.emptyIterator();
    private GlobFields.@Nullable OfFile fileFields;
    private List<FieldSource> sources = List.of();
    private long nextRowInFile;
    private long groupsSeen;
    private long bytesHeld;
    private long rows;

    ParquetReadOperator(InputFiles input, GlobFields fields, boolean unionByName, OperatorContext context) {
        this.input = input;
        this.fields = fields;
        this.unionByName = unionByName;
        this.context = context;
    }

    @Override
    public Step step() throws IOException {
        boolean sent = sendOn();
        if ((open.isEmpty() || (open.size() < context.parallelism() && open.getLast().started && hasRoom()))
                && openNext()) {
            return Step.AGAIN;
        }
        if (open.isEmpty()) {
            closeFilesBefore(null);
            fields.warnOfAbsent(present, context);
            return Step.DONE;
        }
        for (OpenGroup group : open) {
            boolean awaited = group == open.getFirst() && group.ready.isEmpty();
            if (group.canReadOn() && (awaited || hasRoom())) {
                fork(group);
            }
        }
        return sent ? Step.AGAIN : Step.AFTER_FORKS;
    }

    /** Emits a batch of the earliest group, or ends that group. False if it must be waited for. */
    private boolean sendOn() throws IOException {
        OpenGroup first = open.peek();
        if (first == null) {
            return false;
        }
        closeFilesBefore(first.file);
        Batch batch = first.ready.poll();
        if (batch != null) {
            bytesHeld -= batch.bytesHeld();
            rows += batch.size();
            rowsByFile.merge(first.file.path(), (long) batch.size(), Long::sum);
            context.emit(0, first.fields.complete(batch));
            return true;
        }
        if (first.failure != null) {
            throw first.failure;
        }
        if (first.forked || !first.reader.isDone()) {
            return false;
        }
        bytesHeld -= first.bufferBytes;
        spareBuffers.add(open.remove().buffers);
        return true;
    }

    private boolean hasRoom() {
        return bytesHeld < context.memoryBudget() / BUDGET_SHARE;
    }

    /** Moves on to the next row group or the next file. False after the last. */
    private boolean openNext() throws IOException {
        if (groups.hasNext()) {
            RowGroup group = groups.next();
            if (group.getNum_rows() > 0
                    && groupsSeen++ % context.share().count() == context.share().index()) {
                PageBuffers buffers = spareBuffers.isEmpty() ? new PageBuffers() : spareBuffers.remove();
                ParquetFile file = openFiles.getLast();
                open.add(new OpenGroup(
                        file,
                        requireNonNull(fileFields),
                        new RowGroupReader(file, group, nextRowInFile, sources, buffers),
                        buffers));
            }
            nextRowInFile += group.getNum_rows();
            return true;
        }
        files = files == null ? input.open(fields.stored(), context) : files;
        FilePart next = files.next();
        if (next == null) {
            return false;
        }
        if (!openFiles.isEmpty()
                && (open.isEmpty()
                        || !open.getLast()
                                .file
                                .path()
                                .equals(openFiles.getLast().path()))) {
            finish(openFiles.removeLast());
        }
        ParquetFile file = ParquetFile.open(next.path());
        openFiles.add(file);
        fileFields = unionByName ? fields.in(file.path(), file.schema().names()) : fields.in(file.path());
        fileFields.markIn(present);
        sources = FieldSource.of(file, fileFields.schema(), fileFields.wanted(context));
        groups = file.groups().iterator();
        nextRowInFile = 0;
        return true;
    }

    private void fork(OpenGroup group) {
        int batchRows = context.batchRows();
        group.forked = true;
        context.<Runnable>fork(
                () -> {
                    try {
                        List<Batch> batches = group.reader.readPortion(batchRows);
                        return () -> deliver(group, batches);
                    } catch (TenonException e) {
                        return () -> group.failure = e;
                    }
                },
                Runnable::run);
    }

    private void deliver(OpenGroup group, List<Batch> batches) {
        group.forked = false;
        group.started = true;
        bytesHeld += group.buffers.bytesHeld() - group.bufferBytes;
        group.bufferBytes = group.buffers.bytesHeld();
        for (Batch batch : batches) {
            bytesHeld += batch.bytesHeld();
            group.ready.add(batch);
        }
    }

    /** @param current null for all files */
    private void closeFilesBefore(@Nullable ParquetFile current) throws IOException {
        while (!openFiles.isEmpty()
                && (current == null || !openFiles.getFirst().path().equals(current.path()))) {
            finish(openFiles.remove());
        }
    }

    private void finish(ParquetFile file) throws IOException {
        file.close();
        file.bytes().requireUnchanged();
        requireNonNull(files).finished(file.path(), rowsByFile.getOrDefault(file.path(), 0L));
    }

    @Override
    public ReaderReport report() {
        return new ReaderReport(rows, 0, 0, 0, List.of());
    }

    @Override
    public void close() throws IOException {
        for (ParquetFile file : openFiles) {
            file.close();
        }
    }
}
