package dev.tenon.builtin.spreadsheet;

import dev.tenon.builtin.files.DetectedFormat;
import dev.tenon.builtin.files.HeaderSearch;
import dev.tenon.builtin.files.Headers;
import dev.tenon.builtin.files.RowSource;
import dev.tenon.builtin.files.TableShape;
import dev.tenon.builtin.files.TopRows;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.FileVersion;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.text.ColumnEvidence;
import dev.tenon.data.text.Converter;
import dev.tenon.data.text.Spaces;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table on one sheet, streamed: its header, then its rows that are not blank. */
final class SheetTable implements RowSource {
    /**
     * Which table to read.
     *
     * @param sheet a name or a number from 0; empty for the first visible sheet
     */
    record Choice(String sheet, boolean fillMerged, TableShape shape) {}

    private final Path file;
    private final Choice choice;
    private final FileVersion version;
    private final SheetRows rows;

    /** Rows that have been read and not yet given out: the first ones, and those that may turn out to be the footer. */
    private final Deque<SheetRows.Line> ahead = new ArrayDeque<>();

    private List<String> header = List.of();
    private int[] columns = {};
    private List<Field> fields = List.of();
    private int firstColumn;
    private long headerLine;
    private long line;
    private long lastFilledLine;
    private long blankRows;
    private long leftOutRows;

    private SheetTable(Path file, Choice choice) throws IOException {
        this.file = file;
        this.choice = choice;
        this.version = FileVersion.of(file);
        this.rows = SheetRows.open(file, choice.sheet, choice.fillMerged);
    }

    /** @param schema the fields to find; null to give every column */
    static SheetTable open(Path file, Choice choice, @Nullable Schema schema) throws IOException {
        SheetTable table = new SheetTable(file, choice);
        try {
            table.readHeader(schema);
            return table;
        } catch (RuntimeException e) {
            table.close();
            throw e;
        }
    }

    /** The header's cells from the table's first column; empty texts without a header row. */
    List<String> header() {
        return header;
    }

    @Override
    public @Nullable Object @Nullable [] next(boolean complete) {
        for (SheetRows.Line next = nextAboveFooter(); next != null; next = nextAboveFooter()) {
            line = next.number();
            if (!isBlank(next)) {
                return values(next);
            }
            blankRows++;
        }
        version.requireUnchanged();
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
    public long leftOutRows() {
        return leftOutRows;
    }

    @Override
    public boolean hadField(int field) {
        return columns[field] >= 0;
    }

    @Override
    public boolean mayEndWithTotals() {
        return true;
    }

    @Override
    public DetectedFormat taken() {
        return new DetectedFormat(
                file.toString(),
                rows.name(),
                choice.shape.header() ? headerLine : 0,
                Math.max(0, headerLine - 1),
                "",
                Map.of());
    }

    /** Asks which sheet is meant, if the settings name none and several have cells. */
    @Override
    public List<Question> questions() throws IOException {
        List<String> others = choice.sheet.isEmpty() ? rows.otherSheets() : List.of();
        return others.isEmpty()
                ? List.of()
                : List.of(new Question(
                        file + ": only the sheet " + Values.quoted(rows.name()) + " is read, and not "
                                + others.stream().map(Values::quoted).collect(Collectors.joining(", "))
                                + "; set sheet to the one that you mean",
                        "",
                        Stream.concat(Stream.of(rows.name()), others.stream())
                                .map(name -> Question.Answer.setting(name, SpreadsheetReader.SHEET.name(), name))
                                .toList()));
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }

    private @Nullable Object[] values(SheetRows.Line row) {
        List<@Nullable Object> cells = row.cells();
        if (IntStream.range(0, cells.size())
                .anyMatch(i -> cells.get(i) != null && (i < firstColumn || i >= firstColumn + header.size()))) {
            throw new BadRecord(
                    "the row has a value outside the table's " + header.size() + " columns; give that column a header",
                    String.join(",", texts(row)));
        }
        @Nullable Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = columns[i] >= 0 && firstColumn + columns[i] < cells.size()
                    ? cells.get(firstColumn + columns[i])
                    : null;
            if (values[i] instanceof BigDecimal number && i < fields.size() && hasMoreDecimals(number, fields.get(i))) {
                // Binary noise past the digits that a spreadsheet shows, as in 3.3000000000000003, is not data.
                values[i] = CellValues.shown(number);
            } else if (SheetRows.UNSAVED_FORMULA.equals(values[i])) {
                throw new BadRecord(
                        "column " + Values.quoted(Headers.names(header).get(columns[i]))
                                + " has a formula without a saved value;"
                                + " open the workbook in a spreadsheet program and save it",
                        String.join(",", texts(row)));
            }
        }
        return values;
    }

    private static boolean hasMoreDecimals(BigDecimal number, Field field) {
        return field.type().isNumeric()
                && field.type() != FieldType.NUMBER
                && field.scale() != Field.ANY_SCALE
                && number.scale() > field.scale();
    }

    private void readHeader(@Nullable Schema schema) {
        while (ahead.size() < Headers.SEARCHED_ROWS + choice.shape.footerRows() && readAhead()) {
            ahead.removeIf(row -> row.number() <= choice.shape.skipRows());
        }
        List<SheetRows.Line> top =
                ahead.stream().filter(row -> !isBlank(row) && !mayBeFooter(row)).toList();
        firstColumn = top.stream()
                .mapToInt(row ->
                        (int) texts(row).stream().takeWhile(String::isEmpty).count())
                .min()
                .orElse(0);
        int width =
                top.stream().mapToInt(row -> Headers.extent(texts(row))).max().orElse(0);
        HeaderSearch search = new HeaderSearch(
                new TopRows(top.stream()
                        .map(row -> new TopRows.Row(row.number(), headerCells(row, width)))
                        .toList()),
                choice.shape,
                "");
        boolean mayLackFields = choice.shape.unionByName();
        HeaderSearch.Found found = Optional.ofNullable(mayLackFields ? null : schema)
                .flatMap(search::byNames)
                .or(search::byLooks)
                .orElse(null);
        if (found == null) {
            columns = new int[schema == null ? 0 : schema.size()];
            return;
        }
        headerLine = top.get(found.start()).number();
        String place = file + ", sheet " + Values.quoted(rows.name()) + ", row " + headerLine;
        if ((schema == null || mayLackFields) && found.question() != null) {
            throw found.question().at(place).failure();
        }
        header = found.names();
        fields = schema == null ? List.of() : schema.fields();
        columns = schema != null && choice.shape.header()
                ? (mayLackFields ? Headers.columnsIfAny(header, schema, place) : Headers.columns(header, schema, place))
                : IntStream.range(0, schema == null ? header.size() : schema.size())
                        .toArray();
        long lastPassed = choice.shape.header() ? top.get(found.end() - 1).number() : headerLine - 1;
        ahead.removeIf(row -> row.number() <= lastPassed);
    }

    /** A row as the search for the header sees it. A title that fills merged cells is still one title. */
    private List<String> headerCells(SheetRows.Line row, int width) {
        List<String> texts = texts(row);
        return IntStream.range(firstColumn, width)
                .mapToObj(column -> column >= texts.size()
                                || (choice.fillMerged
                                        && column > 0
                                        && row.cells().get(column) instanceof String text
                                        && text.equals(texts.get(column - 1)))
                        ? ""
                        : texts.get(column))
                .toList();
    }

    private SheetRows.@Nullable Line nextAboveFooter() {
        while (ahead.isEmpty() || mayBeFooter(ahead.element())) {
            if (!readAhead()) {
                long footer = ahead.stream().filter(row -> !isBlank(row)).count();
                leftOutRows += footer;
                blankRows += ahead.size() - footer;
                ahead.clear();
                return null;
            }
        }
        return ahead.remove();
    }

    /** Whether the row is in the footer if no further row has a value. */
    private boolean mayBeFooter(SheetRows.Line row) {
        return !isBlank(row) && row.number() > lastFilledLine - choice.shape.footerRows();
    }

    /** False at the end of the sheet. */
    private boolean readAhead() {
        SheetRows.Line next = rows.next();
        if (next != null && isComment(next)) {
            leftOutRows++;
        } else if (next != null && isBlank(next) && headerLine > 0) {
            blankRows++;
        } else if (next != null) {
            ahead.add(next);
            lastFilledLine = isBlank(next) ? lastFilledLine : next.number();
        }
        return next != null;
    }

    private boolean isComment(SheetRows.Line row) {
        String prefix = choice.shape.commentPrefix();
        return !prefix.isEmpty()
                && row.cells().stream().filter(Objects::nonNull).findFirst().orElse("") instanceof String text
                && text.startsWith(prefix)
                && !ColumnEvidence.isMarker(text);
    }

    private static boolean isBlank(SheetRows.Line row) {
        return row.cells().stream()
                .allMatch(cell -> cell == null
                        || (cell instanceof String text && Spaces.trim(text).isEmpty()));
    }

    private static List<String> texts(SheetRows.Line row) {
        return row.cells().stream()
                .map(cell -> cell == null ? "" : Converter.describe(cell))
                .toList();
    }
}
