package dev.tenon.builtin.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tenon.builtin.files.FileOutput;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.component.Transfer;
import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.LongColumn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes one object for each run of neighbouring rows that agree in all fields outside the list. An object is written as
 * its rows come, so a list of any length needs no memory.
 */
final class NestOperator extends BatchOperator {
    private final JsonShape shape;
    private final JsonWriter.Frame frame;
    private final FileOutput out;
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private final JsonGenerator json;

    /** The batch with the first row of the object that is open. */
    private JsonShape.@Nullable Rows open;

    private int openRow;
    private boolean hasElements;
    private long rowsTaken;

    NestOperator(OperatorContext context, JsonShape shape, JsonWriter.Frame frame) {
        super(context);
        this.shape = shape;
        this.frame = frame;
        this.out = frame.out();
        try {
            this.json = JsonShape.generator(buffer);
            json.writeRaw(frame.opening());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected void accept(Batch batch) {
        rowsTaken += batch.size();
        context.fork(() -> shape.rows(batch), this::write);
    }

    /**
     * A row without any of the list's values stands for an empty list. Two such rows are two objects, however equal, or
     * else one of them would be lost. Among other elements it is an element of nulls.
     */
    private void write(JsonShape.Rows rows) throws IOException {
        for (int row = 0; row < rows.batch().size(); row++) {
            boolean empty = isEmpty(rows.batch(), row);
            if (open == null || !agrees(open.batch(), rows.batch(), row) || (empty && !hasElements)) {
                String prefix = open == null ? frame.firstPrefix() : frame.prefix();
                closeObject();
                json.writeRaw(prefix);
                JsonShape.write(shape.before, json, rows, row);
                open = rows;
                openRow = row;
                hasElements = false;
            } else if (!hasElements) {
                JsonShape.write(shape.element, json, open, openRow);
            }
            if (hasElements || !empty) {
                JsonShape.write(shape.element, json, rows, row);
                hasElements = true;
            }
        }
        flush();
    }

    @Override
    protected Step finish() throws IOException {
        if (context.hasForks()) {
            return Step.AFTER_FORKS;
        }
        closeObject();
        json.writeRaw(frame.closing());
        flush();
        context.transferred(Transfer.written(out.file(), rowsTaken));
        return Step.DONE;
    }

    private void closeObject() throws IOException {
        if (open != null) {
            JsonShape.write(shape.after, json, open, openRow);
            json.writeRaw(frame.suffix());
        }
    }

    private void flush() throws IOException {
        json.flush();
        out.write(ByteBuffer.wrap(buffer.toByteArray()));
        buffer.reset();
    }

    private boolean isEmpty(Batch batch, int row) {
        BitSet fields = shape.elementFields;
        int field = fields.nextSetBit(0);
        while (field >= 0 && batch.column(field).isNull(row)) {
            field = fields.nextSetBit(field + 1);
        }
        return field < 0;
    }

    /** Values are compared as they are stored and not as keys, since only the first row's spelling is written. */
    private boolean agrees(Batch first, Batch batch, int row) {
        BitSet skipped = shape.elementFields;
        for (int field = skipped.nextClearBit(0); field < batch.width(); field = skipped.nextClearBit(field + 1)) {
            if (!isSame(first.column(field), openRow, batch.column(field), row)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isSame(Column one, int oneRow, Column other, int otherRow) {
        if (one.isNull(oneRow) || other.isNull(otherRow)) {
            return one.isNull(oneRow) == other.isNull(otherRow);
        }
        return (one instanceof BytesColumn a && other instanceof BytesColumn b)
                ? Arrays.equals(
                        a.bytes(), a.start(oneRow), a.end(oneRow), b.bytes(), b.start(otherRow), b.end(otherRow))
                : ((LongColumn) one).get(oneRow) == ((LongColumn) other).get(otherRow);
    }

    @Override
    public void close() {
        out.close();
    }
}
