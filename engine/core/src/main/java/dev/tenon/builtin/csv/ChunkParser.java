package dev.tenon.builtin.csv;

import dev.tenon.builtin.files.BadRows;
import dev.tenon.builtin.files.DetectedFormat;
import dev.tenon.builtin.files.TotalRow;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Schema;
import dev.tenon.data.text.Cells;
import dev.tenon.data.text.ColumnParser;
import dev.tenon.data.text.DeclaredColumns;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns the chunks of one file into batches. Any thread, unless the file {@linkplain #needsOrder needs order}. */
final class ChunkParser implements Closeable {
    /** The good and the bad rows of a chunk. Lines count from 0 at its start. */
    record Parsed(
            Batch rows, List<BadRows.Fault> faults, TotalRow.Part sums, int lines, int blankRows, int commentRows) {}

    private final CsvFile file;
    private final Schema schema;
    private final int width;
    private final int[] columns;
    private final DeclaredColumns declared;
    private final ColumnParser[] parsers;
    private final BitSet stored;

    /** @param complete whether the file is known not to grow */
    ChunkParser(CsvFile file, Schema schema, BitSet stored, boolean complete) {
        this.file = file;
        this.schema = schema;
        this.width = file.width(schema);
        this.columns = file.columns(schema);
        this.stored = stored;
        this.declared = file.declaredColumns(schema, complete);
        this.parsers = new ColumnParser[schema.size()];
        Arrays.setAll(parsers, i -> new ColumnParser(schema.field(i), declared.of(i)));
    }

    /** Whether chunks must be parsed one after the other, since the file cannot be read ahead for its notations. */
    boolean needsOrder() {
        return !declared.canLookAhead();
    }

    /** The header line, separator and notations that were detected so far. */
    DetectedFormat taken() {
        return file.taken(declared.taken());
    }

    Parsed parse(Chunker.Chunk chunk) {
        return file.split(chunk, width, this::parse);
    }

    @Override
    public void close() throws IOException {
        declared.close();
    }

    private Parsed parse(Cells cells, Splitter splitter) {
        if (needsOrder()) {
            declared.show(cells, columns);
        }
        Map<Integer, BadRows.Fault> bad = new HashMap<>();
        ColumnParser.Faults faults = (row, field, text, reason) -> {
            if (reason.isAmbiguous() || !bad.containsKey(row)) {

                bad.put(
                        row,
                        BadRows.Fault.ofValue(
                                splitter.lineOf(row), field, text, reason, splitter.join(texts(cells, row))));
            }
        };
        Column[] values = new Column[parsers.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = parsers[i].parse(
                    cells, columns[i], stored.get(i) || schema.field(i).type().isNumeric(), faults);
        }
        Batch rows = new Batch(cells.rows(), values);
        int last = cells.rows() - 1;
        List<BadRows.Fault> all = new ArrayList<>(splitter.faults());
        if (!bad.isEmpty()) {
            int[] good = IntStream.range(0, rows.size())
                    .filter(row -> !bad.containsKey(row))
                    .toArray();
            rows = rows.gather(good, good.length);
            last = good.length == 0 ? -1 : good[good.length - 1];
            all.addAll(bad.values());
            all.sort(Comparator.comparingLong(BadRows.Fault::line));
        }
        TotalRow.Part sums = TotalRow.Part.of(schema, rows, last < 0 ? List.of() : texts(cells, last));
        return new Parsed(
                withoutUnwanted(rows), all, sums, splitter.lines(), splitter.blankRows(), splitter.commentRows());
    }

    private List<String> texts(Cells cells, int row) {
        return IntStream.range(0, width)
                .mapToObj(column -> cells.text(row, column))
                .toList();
    }

    /**
     * Drops the columns that no node reads. Numeric ones were stored until now only so that {@link TotalRow} could add
     * them up.
     */
    private Batch withoutUnwanted(Batch rows) {
        Column[] values = new Column[parsers.length];
        Arrays.setAll(values, i -> stored.get(i) ? rows.column(i) : Column.ofNulls(schema.field(i), rows.size()));
        return new Batch(rows.size(), values);
    }
}
