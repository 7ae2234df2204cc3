package dev.tenon.builtin.spreadsheet;

import dev.tenon.data.TenonException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workbook as its file stores it, whichever the file format. {@link CellValues} says what the cells mean. */
interface StoredWorkbook extends Closeable {
    /** @param visible false for a hidden sheet, and for one that is only a chart */
    record Sheet(int index, String name, boolean visible) {}

    /**
     * A cell with a value or a formula.
     *
     * @param column from 0
     * @param value a String, BigDecimal, Boolean, LocalDateTime or LocalTime; null if a formula has no saved value
     */
    record Cell(int column, @Nullable Object value, CellFormat format, boolean formula) {}

    /** @param number from 1 */
    record Row(long number, List<Cell> cells) {}

    /** Rows count from 1 and columns from 0. The last of each belongs to the range. */
    record Range(long firstRow, long lastRow, int firstColumn, int lastColumn) {}

    /** One pass over a sheet. Several may be open at once. */
    interface Rows extends Closeable {
        /** Null after the last row. */
        @Nullable
        Row next() throws IOException;

        @Override
        default void close() throws IOException {}
    }

    /** The file's first bytes decide its format, since programs export either under either name. */
    static StoredWorkbook open(Path file) throws IOException {
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(4);
        }
        if (start.length == 0) {
            throw new TenonException(file + " is empty");
        }
        if (Arrays.equals(start, HexFormat.of().parseHex("D0CF11E0"))) {
            return XlsWorkbook.open(file);
        }
        if (Arrays.equals(start, HexFormat.of().parseHex("504B0304"))) {
            return XlsxWorkbook.open(file);
        }
        throw new TenonException(file + " is not an .xlsx workbook, nor an .xls one. If a spreadsheet opens it,"
                + " save it there as .xlsx; read text with CSV_READER");
    }

    List<Sheet> sheets();

    /** Whether day 0 is 1904-01-01. */
    boolean countsFrom1904();

    /** Whether the program that wrote it may have left its formulas for a spreadsheet to calculate. */
    boolean mayBeUncalculated();

    Rows rows(Sheet sheet) throws IOException;

    /** Adds the sheet's merged ranges. */
    void findMerged(Sheet sheet, MergedCells merged) throws IOException;
}
