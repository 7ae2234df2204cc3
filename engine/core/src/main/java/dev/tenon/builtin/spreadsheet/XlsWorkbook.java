package dev.tenon.builtin.spreadsheet;

import dev.tenon.data.TenonException;
import dev.tenon.language.machine.Row;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.OldFileFormatException;
import org.apache.poi.hssf.record.RecalcIdRecord;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.apache.poi.ss.util.CellRangeAddress;

/** An .xls workbook of Excel 97 or later. It is held whole, since its rows may be stored in any order. */
final class XlsWorkbook implements StoredWorkbook {
    /** A file may have at most this fraction of the heap's size. Loaded, it takes up to about 16 times its bytes. */
    private static final int HEAP_PARTS = 32;

    private final Path file;
    private final HSSFWorkbook workbook;
    private final Map<Integer, CellFormat> formats = new HashMap<>();

    private XlsWorkbook(Path file, HSSFWorkbook workbook) {
        this.file = file;
        this.workbook = workbook;
        workbook.getInternalWorkbook()
                .getFormats()
                .forEach(format -> formats.put(format.getIndexCode(), CellFormat.of(format.getFormatString())));
    }

    /** An .xlsx workbook with a password comes here too: it is wrapped in the container that .xls files use. */
    static StoredWorkbook open(Path file) throws IOException {
        long most = Runtime.getRuntime().maxMemory() / HEAP_PARTS;
        if (Files.size(file) > most) {
            throw new TenonException(file + " has more than " + (most >> 20) + " MB, the limit for an .xls workbook at"
                    + " this heap size; raise it with JAVA_OPTS=-Xmx, or save the file as .xlsx without a password");
        }
        try (POIFSFileSystem container = new POIFSFileSystem(file.toFile(), true)) {
            return new XlsWorkbook(file, new HSSFWorkbook(container.getRoot(), false));
        } catch (EncryptedDocumentException e) {
            throw new TenonException(file + " is encrypted; save a copy without its password", e);
        } catch (OldFileFormatException e) {
            throw new TenonException(file + " is in the format of Excel 95 or earlier; save it as .xlsx", e);
        } catch (IOException | RuntimeException e) {
            throw damaged(file, e);
        }
    }

    @Override
    public List<Sheet> sheets() {
        return IntStream.range(0, workbook.getNumberOfSheets())
                .mapToObj(i -> new Sheet(
                        i, workbook.getSheetName(i), workbook.getSheetVisibility(i) == SheetVisibility.VISIBLE))
                .toList();
    }

    @Override
    public boolean countsFrom1904() {
        return workbook.getInternalWorkbook().isUsing1904DateWindowing();
    }

    /**
     * A spreadsheet program that calculates formulas saves a record of its version. A file without one may have come
     * from a library.
     */
    @Override
    public boolean mayBeUncalculated() {
        return workbook.getInternalWorkbook().findFirstRecordBySid(RecalcIdRecord.sid) == null;
    }

    @Override
    public Rows rows(Sheet sheet) {
        Iterator<org.apache.poi.ss.usermodel.Row> rows =
                workbook.getSheetAt(sheet.index()).rowIterator();
        return () -> rows.hasNext() ? row(rows.next()) : null;
    }

    @Override
    public void findMerged(Sheet sheet, MergedCells merged) {
        for (CellRangeAddress range : workbook.getSheetAt(sheet.index()).getMergedRegions()) {
            merged.add(new Range(
                    range.getFirstRow() + 1L, range.getLastRow() + 1L, range.getFirstColumn(), range.getLastColumn()));
        }
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }

    private Row row(org.apache.poi.ss.usermodel.Row stored) {
        List<Cell> cells = new ArrayList<>();
        try {
            for (org.apache.poi.ss.usermodel.Cell cell : stored) {
                if (cell.getCellType() != CellType.BLANK) {
                    cells.add(cell(cell));
                }
            }
        } catch (RuntimeException e) {
            throw damaged(file, e);
        }
        return new Row(stored.getRowNum() + 1L, cells);
    }

    private Cell cell(org.apache.poi.ss.usermodel.Cell cell) {
        boolean formula = cell.getCellType() == CellType.FORMULA;
        Object value =
                switch (formula ? cell.getCachedFormulaResultType() : cell.getCellType()) {
                    case NUMERIC -> number(cell.getNumericCellValue());
                    case BOOLEAN -> cell.getBooleanCellValue();
                    case ERROR -> FormulaError.forInt(cell.getErrorCellValue()).getString();
                    default -> cell.getStringCellValue();
                };
        int format = cell.getCellStyle().getDataFormat();
        return new Cell(cell.getColumnIndex(), value, formats.computeIfAbsent(format, CellFormat::builtIn), formula);
    }

    private static Object number(double number) {
        return Double.isFinite(number) ? BigDecimal.valueOf(number) : "#NUM!";
    }

    private static TenonException damaged(Path file, Exception cause) {
        return new TenonException(file + " is damaged, or is not a workbook", cause);
    }
}
