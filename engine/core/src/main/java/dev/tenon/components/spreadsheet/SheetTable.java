package dev.tenon.components.spreadsheet;

import dev.tenon.components.files.Headers;
import dev.tenon.components.files.RowSource;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.Converter;
import dev.tenon.data.text.Spaces;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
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

    private record Line(long number, List<@Nullable Object> cells) {
        List<String> texts() {
            return cells.stream()
                    .map(cell -> cell == null ? "" : Converter.describe(cell))
                    .toList();
        }
    }

    private final Path file;
    private final ReadableWorkbook workbook;
    private final CellValues values;
    private final Deque<Line> ahead = new ArrayDeque<>();
    private Iterator<Row> rows = Collections.emptyIterator();
    private List<String> header = List.of();
    private int[] columns = {};
    private int firstColumn;
    private long line;
    private long blankRows;

    private SheetTable(Path file) throws IOException {
        WorkbookLimits.check(file);
        this.file = file;
        this.values = new CellValues(DateSystem.startsIn1904(file));
        try {
            this.workbook = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false));
        } catch (RuntimeException e) {
            throw new TenonException(file + " is not an .xlsx workbook: " + e.getMessage(), e);
        }
    }

    /** @param schema the fields to find; null to give every column */
    static SheetTable open(Path file, Choice choice, @Nullable Schema schema) throws IOException {
        SheetTable table = new SheetTable(file);
        try {
            Sheet sheet = table.sheet(choice.sheet);
            table.rows = sheet.openStream().iterator();
            table.readHeader(choice, schema, file + ", sheet " + Values.quoted(sheet.getName()));
            return table;
        } catch (IOException | RuntimeException e) {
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
            List<@Nullable Object> cells = next.cells;
            line = next.number;
            if (cells.stream()
                    .allMatch(cell -> cell == null
                            || (cell instanceof String text && Spaces.trim(text).isEmpty()))) {
                blankRows++;
            } else if (IntStream.range(0, cells.size()).anyMatch(i -> cells.get(i) != null && i >= header.size())) {
                throw new BadRecord(
                        "the row has a value outside the table's " + header().size()
                                + " columns; give that column a header",
                        String.join(",", next.texts()));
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
        workbook.close();
    }

    private Sheet sheet(String wanted) {
        List<Sheet> sheets = workbook.getSheets().toList();
        return sheets.stream()
                .filter(sheet -> wanted.isEmpty()
                        ? sheet.getVisibility() == SheetVisibility.VISIBLE
                        : sheet.getName().equalsIgnoreCase(wanted))
                .findFirst()
                .or(() -> sheets.stream()
                        .filter(sheet -> String.valueOf(sheet.getIndex()).equals(wanted))
                        .findFirst())
                .orElseThrow(() -> new TenonException(file + " has no sheet " + Values.quoted(wanted) + "; it has "
                        + sheets.stream().map(Sheet::getName).toList()));
    }

    private void readHeader(Choice choice, @Nullable Schema schema, String place) {
        List<Line> top = new ArrayList<>();
        for (Line next = nextLine(); next != null; next = top.size() < Headers.SEARCHED_ROWS ? nextLine() : null) {
            if (next.number > choice.skipRows) {
                top.add(next);
            }
        }
        List<List<String>> texts = top.stream().map(Line::texts).toList();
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
                        ? IntStream.of(Headers.columns(header(), schema, place + ", row " + top.get(row).number))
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
        if (!ahead.isEmpty()) {
            return ahead.remove();
        }
        try {
            if (!rows.hasNext()) {
                return null;
            }
            Row row = rows.next();
            if (row.getCellCount() > Headers.MAX_COLUMNS) {
                throw new TenonException(file + ", row " + row.getRowNum() + ": the row has more than "
                        + Headers.MAX_COLUMNS + " cells");
            }
            List<@Nullable Object> cells = new ArrayList<>();
            row.forEach(cell -> cells.add(values.of(cell)));
            return new Line(row.getRowNum(), cells);
        } catch (ExcelReaderException
                | IllegalArgumentException
                | IndexOutOfBoundsException
                | NoSuchElementException e) {
            throw new TenonException(file + " is damaged after row " + line + ": " + e.getMessage(), e);
        }
    }
}
