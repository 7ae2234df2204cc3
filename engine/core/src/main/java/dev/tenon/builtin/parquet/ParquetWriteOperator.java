package dev.tenon.builtin.parquet;

import dev.tenon.component.Feed;
import dev.tenon.component.Level;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.component.Transfer;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.spill.Reservation;
import dev.tenon.data.spill.Spool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * Cuts its input into row groups, encodes those on all cores and writes them in order. A column has one scale, so if a
 * decimal field has none, all rows are first kept to find the scale that holds every value.
 */
final class ParquetWriteOperator implements Operator {
    private static final int GROUP_ROWS = 1 << 17;
    private static final long GROUP_BYTES = 16 << 20;

    private final Path target;
    private final CompressionCodec codec;
    private final OperatorContext context;
    private final DecimalSizes sizes;
    private final Queue<Spool.Kept> kept = new ArrayDeque<>();
    private final Spool spool;
    private final Reservation memory;
    private final List<Batch> group = new ArrayList<>();
    private @Nullable ParquetOutput out;
    private int groupRows;
    private long groupBytes;
    private long rowsBeforeGroup;
    private boolean shortOfMemory;

    ParquetWriteOperator(Path target, Schema schema, CompressionCodec codec, OperatorContext context) {
        this.target = target;
        this.codec = codec;
        this.context = context;
        this.sizes = new DecimalSizes(schema);
        this.spool = context.newSpool();
        this.memory = context.newReservation();
    }

    @Override
    public Step step() {
        Feed input = context.input(0);
        if (shortOfMemory && context.hasForks()) {
            return Step.AFTER_FORKS;
        }
        Batch batch = input.poll();
        if (batch == null && !input.ended()) {
            return Step.needs(0);
        }
        if (batch != null && sizes.dependOnValues()) {
            sizes.measure(batch);
            kept.add(spool.keep(batch));
            return Step.AGAIN;
        }
        if (out == null) {
            List<StoredField> fields = sizes.fields(target, warning -> context.log(Level.WARNING, warning));
            out = new ParquetOutput(target, context.stage(target, null), fields);
        }
        if (batch != null || !kept.isEmpty()) {
            add(batch != null ? batch : kept.remove().take(), out);
            return Step.AGAIN;
        }
        endGroup(out);
        if (context.hasForks()) {
            return Step.AFTER_FORKS;
        }
        out.finish();
        context.transferred(Transfer.written(target, rowsBeforeGroup));
        return Step.DONE;
    }

    /** A group ends at a row that depends only on the values, so the file is the same however they are batched. */
    private void add(Batch batch, ParquetOutput file) {
        int from = 0;
        for (int row = 0; row < batch.size(); row++) {
            groupBytes += (long) Long.BYTES * batch.width() + batch.textBytes(row);
            if (++groupRows == GROUP_ROWS || groupBytes >= GROUP_BYTES) {
                group.add(batch.slice(from, row + 1));
                endGroup(file);
                from = row + 1;
            }
        }
        if (from < batch.size()) {
            group.add(batch.slice(from, batch.size()));
        }
    }

    private void endGroup(ParquetOutput file) {
        if (groupRows == 0) {
            return;
        }
        List<Batch> batches = List.copyOf(group);
        int rows = groupRows;
        long rowsBefore = rowsBeforeGroup;
        // The rows and their encoded form are held at once.
        shortOfMemory = !memory.tryGrow(2 * groupBytes);
        long reserved = shortOfMemory ? 0 : 2 * groupBytes;
        context.fork(() -> encode(batches, file.fields(), rowsBefore), chunks -> {
            file.write(chunks, rows);
            memory.shrink(reserved);
        });
        group.clear();
        rowsBeforeGroup += rows;
        groupRows = 0;
        groupBytes = 0;
    }

    private List<Chunk> encode(List<Batch> batches, List<StoredField> fields, long rowsBefore) {
        List<Chunk> chunks = new ArrayList<>();
        for (StoredField field : fields) {
            int position = chunks.size();
            Column column = Batch.concat(batches.stream()
                            .map(batch -> batch.project(position))
                            .toList())
                    .column(0);
            try {
                chunks.add(ChunkEncoder.encode(field, column, codec));
            } catch (BadCell bad) {
                throw new TenonException(
                        "cannot write " + target + ", " + bad.describe(rowsBefore, field.field()), bad);
            }
        }
        return chunks;
    }

    @Override
    public void close() throws IOException {
        if (out != null) {
            out.close();
        }
    }
}
