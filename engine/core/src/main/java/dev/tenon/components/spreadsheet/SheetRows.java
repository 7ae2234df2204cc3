package dev.tenon.components.spreadsheet;

import dev.tenon.components.files.Headers;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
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
     * A row of the sheet. Rows that the file leaves out are not given.
     *
     * @param number from 1, as the spreadsheet shows it
     * @param cells from column A: null, String (also an error such as {@code #N/A}), BigDecimal, Boolean,
     *     LocalDateTime, LocalTime or {@link #UNSAVED_FORMULA}
     */
    record Line(long number, List<@Nullable Object> cells) {}

    private final Path file;
    private final ReadableWorkbook workbook;
    private final CellValues values;
    private final Sheet sheet;
    private final Iterator<Row> rows;
    private long line;

    private SheetRows(Path file, ReadableWorkbook workbook, String wanted) throws IOException {
        this.file = file;
        this.workbook = workbook;
        this.values = new CellValues(DateSystem.startsIn1904(file));
        this.sheet = sheet(wanted);
        this.rows = sheet.openStream().iterator();
    }

    /**
     * @param sheet a name or a number from 0; empty for the first visible sheet
     * @param fillMerged whether every cell of a merged range has its value
     */
    static SheetRows open(Path file, String sheet, boolean fillMerged) throws IOException {
        WorkbookLimits.check(file);
        ReadableWorkbook workbook;
        try {
            workbook = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false));
        } catch (RuntimeException e) {
            throw new TenonException(file + " is not an .xlsx workbook: " + e.getMessage(), e);
        }
        try {
            return new SheetRows(file, workbook, sheet);
        } catch (IOException | RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    String name() {
        return sheet.getName();
    }

    /** The names of the other visible sheets that hold any cell. */
    List<String> otherSheets() throws IOException {
        List<String> names = new ArrayList<>();
        for (Sheet other : workbook.getSheets().toList()) {
            if (other.getIndex() != sheet.getIndex() && other.getVisibility() == SheetVisibility.VISIBLE) {
                try (Stream<Row> content = other.openStream()) {
                    if (content.flatMap(Row::stream).anyMatch(cell -> values.of(cell) != null)) {
                        names.add(other.getName());
                    }
                }
            }
        }
        return names;
    }

    /** Null after the last row. */
    @Nullable
    Line next() {
        try {
            if (!rows.hasNext()) {
                return null;
            }
            Row row = rows.next();
            line = row.getRowNum();
            if (row.getCellCount() > Headers.MAX_COLUMNS) {
                throw new TenonException(
                        file + ", row " + line + ": the row has more than " + Headers.MAX_COLUMNS + " cells");
            }
            List<@Nullable Object> cells = new ArrayList<>();
            row.forEach(cell -> cells.add(
                    cell != null && cell.getFormula() != null && cell.getRawValue() == null
                            ? UNSAVED_FORMULA
                            : values.of(cell)));
            return new Line(line, cells);
        } catch (ExcelReaderException
                | IllegalArgumentException
                | IndexOutOfBoundsException
                | NoSuchElementException e) {
            throw new TenonException(file + " is damaged after row " + line + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }

    private Sheet sheet(String wanted) {
        List<Sheet> sheets = workbook.getSheets().toList();
        return sheets.stream()
                .filter(each -> wanted.isEmpty()
                        ? each.getVisibility() == SheetVisibility.VISIBLE
                        : each.getName().equalsIgnoreCase(wanted))
                .findFirst()
                .or(() -> sheets.stream()
                        .filter(each -> String.valueOf(each.getIndex()).equals(wanted))
                        .findFirst())
                .orElseThrow(() -> new TenonException(file + " has no sheet " + Values.quoted(wanted) + "; it has "
                        + sheets.stream().map(Sheet::getName).toList()));
    }
}
