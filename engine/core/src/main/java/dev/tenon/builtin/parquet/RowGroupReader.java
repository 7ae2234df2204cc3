package dev.tenon.builtin.parquet;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads one row group, a few batches at a time. One thread at a time uses it. */
final class RowGroupReader {
    /** About the most memory for one batch, so that long values give fewer rows. */
    private static final long BATCH_BYTES = 4 << 20;

    /** How much one call reads: enough to be worth a fork, and little enough to stay in the processor's cache. */
    private static final long PORTION_BYTES = 1 << 20;

    private static final int PORTION_BATCHES = 8;

    private final ParquetFile file;
    private final List<FieldSource> sources;
    private final @Nullable FieldCursor[] cursors;
    private final long endRow;
    private long row;

    /** @param firstRow the number of the file's rows before this group */
    RowGroupReader(ParquetFile file, RowGroup group, long firstRow, List<FieldSource> sources, PageBuffers buffers) {
        this.file = file;
        this.sources = sources;
        this.cursors = new FieldCursor[sources.size()];
        this.row = firstRow;
        this.endRow = firstRow + group.getNum_rows();
        Arrays.setAll(cursors, i -> sources.get(i).open(file, group, buffers));
    }

    boolean isDone() {
        return row == endRow;
    }

    List<Batch> readPortion(int batchRows) {
        List<Batch> batches = new ArrayList<>();
        for (long bytes = 0; !isDone() && bytes < PORTION_BYTES && batches.size() < PORTION_BATCHES; ) {
            Batch batch = readBatch(batchRows);
            batches.add(batch);
            bytes += batch.bytesHeld();
        }
        return batches;
    }

    private Batch readBatch(int mostRows) {
        int field = 0;
        try {
            long bytesPerRow = 1;
            for (; field < cursors.length; field++) {
                FieldCursor cursor = cursors[field];
                bytesPerRow += cursor == null ? 0 : cursor.bytesPerRow();
            }
            int rows = (int) Math.min(Math.min(mostRows, endRow - row), 1 + BATCH_BYTES / bytesPerRow);
            Column[] columns = new Column[cursors.length];
            for (field = 0; field < columns.length; field++) {
                columns[field] = readColumn(sources.get(field), cursors[field], rows);
            }
            row += rows;
            return new Batch(rows, columns);
        } catch (BadCell bad) {
            throw new TenonException(
                    file.path() + ", " + bad.describe(row, sources.get(field).field()), bad);
        } catch (Unreadable e) {
            file.bytes().requireUnchanged();
            throw new TenonException(
                    "cannot read " + file.path() + ", field "
                            + Values.quoted(sources.get(field).field().name()) + ", from row " + (row + 1) + ": "
                            + e.getMessage(),
                    e);
        } catch (IOException e) {
            throw Failures.reading(file.path(), e);
        }
    }

    private Column readColumn(FieldSource source, @Nullable FieldCursor cursor, int rows) throws IOException {
        if (cursor == null) {
            return Column.ofNulls(source.field(), rows);
        }
        Column column = source.convert(cursor.field(), cursor.read(rows));
        if (row + rows == endRow) {
            cursor.requireEnd();
        }
        return column;
    }
}
