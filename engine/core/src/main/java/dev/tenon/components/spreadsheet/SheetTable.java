package dev.tenon.components.spreadsheet;

import dev.tenon.components.files.Headers;
import dev.tenon.components.files.RowSource;
import dev.tenon.components.spreadsheet.SheetRows.Line;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.text.Converter;
import dev.tenon.data.text.Spaces;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table on one sheet, streamed: its header, then its rows that are not blank. */
final class SheetTable implements RowSource {
    /**
     * Which table to read.
     *
     * @param sheet a name or a number from 0; empty for the first visible sheet
     * @param skipRows the rows above the header, or -1 to recognise them
     */
    record Choice(String sheet, boolean header, long skipRows) {}

    private final SheetRows rows;
    private final Deque<Line> ahead = new ArrayDeque<>();
    private List<String> header = List.of();
    private int[] columns = {};
    private int firstColumn;
    private long line;
    private long blankRows;

    private SheetTable(SheetRows rows) {
        this.rows = rows;
    }

    /** @param schema the fields to find; null to give every column */
    static SheetTable open(Path file, Choice choice, @Nullable Schema schema) throws IOException {
        SheetTable table = new SheetTable(SheetRows.open(file, choice.sheet, false));
        try {
            table.readHeader(choice, schema, file + ", sheet " + Values.quoted(table.rows.name()));
            return table;
        } catch (RuntimeException e) {
            table.close();
            throw e;
        }
    }

    /** The header's cells from the table's first column; empty texts without a header row. */
    List<String> header() {
        return header.subList(firstColumn, header.size());
    }

    @Override
    public @Nullable Object @Nullable [] next(boolean complete) {
        for (Line next = nextLine(); next != null; next = nextLine()) {
            List<@Nullable Object> cells = next.cells();
            line = next.number();
            if (cells.stream()
                    .allMatch(cell -> cell == null
                            || (cell instanceof String text && Spaces.trim(text).isEmpty()))) {
                blankRows++;
            } else if (IntStream.range(0, cells.size()).anyMatch(i -> cells.get(i) != null && i >= header.size())) {
                throw new BadRecord(
                        "the row has a value outside the table's " + header().size()
                                + " columns; give that column a header",
                        String.join(",", texts(next)));
            } else {
                return IntStream.of(columns)
                        .mapToObj(column -> column < cells.size() ? cells.get(column) : null)
                        .toArray();
            }
        }
        return null;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public long blankRows() {
        return blankRows;
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }

    private static List<String> texts(Line line) {
        return line.cells().stream()
                .map(cell -> cell == null ? "" : Converter.describe(cell))
                .toList();
    }

    private void readHeader(Choice choice, @Nullable Schema schema, String place) {
        List<Line> top = new ArrayList<>();
        for (Line next = nextLine(); next != null; next = top.size() < Headers.SEARCHED_ROWS ? nextLine() : null) {
            if (next.number() > choice.skipRows) {
                top.add(next);
            }
        }
        List<List<String>> texts = top.stream().map(SheetTable::texts).toList();
        int width = texts.stream().mapToInt(Headers::extent).max().orElse(0);
        int usual = usualWidth(texts);
        firstColumn = texts.stream()
                .filter(row -> Headers.extent(row) > 0)
                .mapToInt(SheetTable::indent)
                .min()
                .orElse(0);
        int row = choice.header && schema != null ? Headers.find(texts, schema) : -1;
        if (row < 0) {
            row = Headers.find(
                    texts.stream()
                            .map(cells -> cells.subList(Math.min(firstColumn, cells.size()), cells.size()))
                            .toList(),
                    choice.header && choice.skipRows < 0 ? usual - firstColumn : 0);
        }
        header = new ArrayList<>(choice.header && row >= 0 ? texts.get(row) : List.of());
        header.addAll(Collections.nCopies(Math.max(0, width - header.size()), ""));
        int skipped = firstColumn;
        columns = schema == null
                ? IntStream.range(skipped, header.size()).toArray()
                : choice.header && row >= 0
                        ? IntStream.of(Headers.columns(
                                        header(),
                                        schema,
                                        place + ", row " + top.get(row).number()))
                                .map(column -> column + skipped)
                                .toArray()
                        : IntStream.range(skipped, skipped + schema.size()).toArray();
        ahead.addAll(top.subList(row < 0 ? top.size() : choice.header ? row + 1 : row, top.size()));
    }

    /** A note beside the table does not widen it. */
    private static int usualWidth(List<List<String>> rows) {
        int[] widths = rows.stream()
                .mapToInt(Headers::extent)
                .filter(extent -> extent > 1)
                .sorted()
                .toArray();
        return widths.length == 0 ? 1 : widths[widths.length / 2];
    }

    private static int indent(List<String> row) {
        return (int) row.stream().takeWhile(String::isEmpty).count();
    }

    private @Nullable Line nextLine() {
        return ahead.isEmpty() ? rows.next() : ahead.remove();
    }
}
