package dev.tenon.components.csv;

import dev.tenon.components.files.BadRows;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Schema;
import dev.tenon.data.text.Cells;
import dev.tenon.data.text.ColumnParser;
import dev.tenon.data.text.Notation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns the chunks of one file into batches. Any thread. */
final class ChunkParser {
    /** The good and the bad rows of a chunk. Lines count from 0 at its start. */
    record Parsed(Batch rows, List<BadRows.Fault> faults, int lines, int blankRows) {}

    private final CsvFile file;
    private final int width;
    private final int[] columns;
    private final ColumnParser[] parsers;
    private final BitSet stored;

    ChunkParser(CsvFile file, Schema schema, boolean header, BitSet stored) {
        this.file = file;
        this.width = header ? file.layout().header().size() : schema.size();
        this.columns = file.columns(schema);
        this.stored = stored;
        this.parsers = new ColumnParser[schema.size()];
        Notation[] shown = new Notation[schema.size()];
        Notation anywhere = Notation.UNKNOWN;
        for (int i = 0; i < shown.length; i++) {
            shown[i] = Notation.UNKNOWN;
            for (List<String> row : file.layout().sample()) {
                if (columns[i] < row.size()) {
                    shown[i] = shown[i].orShownBy(schema.field(i), row.get(columns[i]));
                }
            }
            anywhere = anywhere.or(shown[i]);
        }
        for (int i = 0; i < parsers.length; i++) {
            parsers[i] = new ColumnParser(
                    schema.field(i), file.notation().or(shown[i]).or(anywhere));
        }
    }

    Parsed parse(Chunker.Chunk chunk) {
        return file.split(chunk, width, this::parse);
    }

    private Parsed parse(Cells cells, Splitter splitter) {
        Map<Integer, BadRows.Fault> bad = new HashMap<>();
        ColumnParser.Faults faults = (row, field, text, reason) -> bad.computeIfAbsent(
                row,
                first -> BadRows.Fault.ofValue(
                        splitter.lineOf(row),
                        field,
                        text,
                        reason,
                        splitter.join(IntStream.range(0, width)
                                .mapToObj(column -> cells.text(row, column))
                                .toList())));
        Column[] values = new Column[parsers.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = parsers[i].parse(cells, columns[i], stored.get(i), faults);
        }
        Batch rows = new Batch(cells.rows(), values);
        List<BadRows.Fault> all = new ArrayList<>(splitter.faults());
        if (!bad.isEmpty()) {
            int[] good = IntStream.range(0, rows.size())
                    .filter(row -> !bad.containsKey(row))
                    .toArray();
            rows = rows.gather(good, good.length);
            all.addAll(bad.values());
            all.sort(Comparator.comparingLong(BadRows.Fault::line));
        }
        return new Parsed(rows, all, splitter.lines(), splitter.blankRows());
    }
}
