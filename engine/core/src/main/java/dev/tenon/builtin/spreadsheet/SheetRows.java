package dev.tenon.builtin.spreadsheet;

import dev.tenon.builtin.spreadsheet.StoredWorkbook.Cell;
import dev.tenon.builtin.spreadsheet.StoredWorkbook.Row;
import dev.tenon.builtin.spreadsheet.StoredWorkbook.Sheet;
import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet, streamed from the top. One thread uses it. */
final class SheetRows implements Closeable {
    /** The cell of a formula whose value the workbook does not hold. */
    static final Object UNSAVED_FORMULA = new Object() {
        @Override
        public String toString() {
            return "a formula without a saved value";
        }
    };

    /**
     * A row of the sheet. Rows that the file leaves out are given only where a merged range fills them.
     *
     * @param number from 1, as the spreadsheet shows it
     * @param cells from column A: null, String (also an error such as {@code #N/A}), BigDecimal, Boolean,
     *     LocalDateTime, LocalTime or {@link #UNSAVED_FORMULA}
     */
    record Line(long number, List<@Nullable Object> cells) {}

    private final Path file;
    private final StoredWorkbook workbook;
    private final Sheet sheet;
    private final MergedCells merged;
    private final StoredWorkbook.Rows rows;
    private @Nullable SheetSurvey survey;

    private SheetRows(Path file, StoredWorkbook workbook, String wanted, boolean fillMerged) throws IOException {
        this.file = file;
        this.workbook = workbook;
        this.sheet = sheet(wanted);
        this.merged = new MergedCells(file + ", sheet " + Values.quoted(sheet.name()));
        if (fillMerged) {
            workbook.findMerged(sheet, merged);
        }
        this.rows = workbook.rows(sheet);
    }

    /**
     * @param sheet a name or a number from 0; empty for the first visible sheet
     * @param fillMerged whether every cell of a merged range has its value
     */
    static SheetRows open(Path file, String sheet, boolean fillMerged) throws IOException {
        StoredWorkbook workbook = StoredWorkbook.open(file);
        try {
            return new SheetRows(file, workbook, sheet, fillMerged);
        } catch (IOException | RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    String name() {
        return sheet.name();
    }

    /** The names of the other visible sheets that hold any cell. */
    List<String> otherSheets() throws IOException {
        List<String> names = new ArrayList<>();
        for (Sheet other : workbook.sheets()) {
            if (!other.equals(sheet) && other.visible() && holdsACell(other)) {
                names.add(other.name());
            }
        }
        return names;
    }

    /** Null after the last row. */
    @Nullable
    Line next() {
        return merged.next(this::nextStored);
    }

    @Override
    public void close() throws IOException {
        try (workbook) {
            rows.close();
        }
    }

    private @Nullable Line nextStored() {
        try {
            Row row = rows.next();
            if (row == null) {
                return null;
            }
            List<@Nullable Object> cells = new ArrayList<>();
            for (Cell cell : row.cells()) {
                Object value = value(cell);
                if (value != null) {
                    put(cells, cell.column(), value);
                }
            }
            return new Line(row.number(), cells);
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
    }

    /** Sets a cell of a row, which grows to reach it. */
    static void put(List<@Nullable Object> cells, int column, @Nullable Object value) {
        while (cells.size() <= column) {
            cells.add(null);
        }
        cells.set(column, value);
    }

    private @Nullable Object value(Cell cell) throws IOException {
        Object stored = cell.value();
        if (stored == null
                || (workbook.mayBeUncalculated()
                        && SheetSurvey.mayBePlaceholder(cell)
                        && !survey().hasCalculatedFormula())) {
            return UNSAVED_FORMULA;
        }
        if (!(stored instanceof BigDecimal number)) {
            return stored.equals("") ? null : stored;
        }
        return switch (cell.format().kind()) {
            // Past the digits that a spreadsheet shows, a formula's result is only the error of its arithmetic.
            case NUMBER -> CellValues.number(cell.formula() ? CellValues.shown(number) : number, cell.format());
            case DATE -> CellValues.date(number, workbook.countsFrom1904());
            case TIME ->
                survey().countsDays(cell.column())
                        ? CellValues.number(CellValues.shown(number), CellFormat.GENERAL)
                        : CellValues.timeOfDay(number);
        };
    }

    /** The survey of the sheet. It takes a separate pass, so it is made only when a cell needs it. */
    private SheetSurvey survey() throws IOException {
        if (survey == null) {
            survey = new SheetSurvey(workbook, sheet);
        }
        return survey;
    }

    private boolean holdsACell(Sheet other) throws IOException {
        try (StoredWorkbook.Rows content = workbook.rows(other)) {
            for (Row row = content.next(); row != null; row = content.next()) {
                if (row.cells().stream().anyMatch(cell -> !"".equals(cell.value()))) {
                    return true;
                }
            }
            return false;
        }
    }

    private Sheet sheet(String wanted) {
        List<Sheet> sheets = workbook.sheets();
        return sheets.stream()
                .filter(each -> wanted.isEmpty() ? each.visible() : each.name().equalsIgnoreCase(wanted))
                .findFirst()
                .or(() -> sheets.stream()
                        .filter(each -> String.valueOf(each.index()).equals(wanted))
                        .findFirst())
                .orElseThrow(() -> new TenonException(file
                        + (wanted.isEmpty() ? " has no visible sheet" : " has no sheet " + Values.quoted(wanted))
                        + "; it has " + sheets.stream().map(Sheet::name).toList()));
    }
}
