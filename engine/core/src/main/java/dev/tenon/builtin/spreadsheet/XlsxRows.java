package dev.tenon.builtin.spreadsheet;

import dev.tenon.builtin.spreadsheet.StoredWorkbook.Cell;
import dev.tenon.builtin.spreadsheet.StoredWorkbook.Row;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over the XML of a sheet. */
final class XlsxRows implements StoredWorkbook.Rows {
    private static final int SHEET_DATA = XmlPart.ROOT + 1;
    private static final int ROW = SHEET_DATA + 1;
    private static final int CELL = ROW + 1;
    /** No binary number needs more, and parsing digits takes quadratic time. */
    private static final int LONGEST_NUMBER = 1_100;

    private final XmlPart xml;
    private final String place;
    private final List<String> strings;
    private final List<CellFormat> styles;
    private boolean started;
    private boolean ended;
    private int row;
    private int column;

    /** @param place the file and the sheet, for messages */
    XlsxRows(XmlPart xml, String place, List<String> strings, List<CellFormat> styles) {
        this.xml = xml;
        this.place = place;
        this.strings = strings;
        this.styles = styles;
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (!started) {
            started = true;
            ended = !xml.nextChildOf(XmlPart.ROOT, "sheetData");
        }
        if (ended || !xml.nextChildOf(SHEET_DATA, "row")) {
            ended = true;
            xml.skipRest();
            return null;
        }
        // A row or a cell that does not name its place follows the one before it.
        row = xml.number("r", row + 1);
        column = -1;
        List<Cell> cells = new ArrayList<>();
        while (xml.nextChildOf(ROW, "c")) {
            String name = xml.attribute("r");
            column = name.isEmpty() ? column + 1 : CellNames.column(name);
            if (column < 0 || column >= CellNames.COLUMNS) {
                throw new TenonException(place + ", row " + row + ": a cell lies outside the " + CellNames.COLUMNS
                        + " columns of a sheet");
            }
            Cell cell = readCell();
            if (cell.value() != null || cell.formula()) {
                cells.add(cell);
            }
        }
        return new Row(row, cells);
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }

    private Cell readCell() throws IOException {
        String type = xml.attribute("t");
        int style = xml.number("s", 0);
        CellFormat format = style < styles.size() ? styles.get(style) : CellFormat.GENERAL;
        boolean formula = false;
        Object value = null;
        while (xml.nextChildOf(CELL)) {
            switch (xml.name()) {
                case "f" -> formula = true;
                case "is" -> value = xml.richText();
                case "v" -> {
                    String text = xml.text();
                    value = value == null ? value(type, text, format) : value;
                }
                default -> {}
            }
        }
        return new Cell(column, value, format, formula);
    }

    private @Nullable Object value(String type, String text, CellFormat format) {
        if (type.equals("str") || type.equals("inlineStr")) {
            return CellValues.unescaped(text);
        }
        String word = text.strip();
        if (word.isEmpty()) {
            return null;
        }
        try {
            return switch (type) {
                case "", "n" -> number(word);
                case "s" -> strings.get(Integer.parseInt(word));
                case "b" -> truth(word);
                case "d" -> IsoCells.value(word, format);
                case "e" -> word;
                default -> throw damaged("has the unknown type " + Values.quoted(type));
            };
        } catch (NumberFormatException | IndexOutOfBoundsException | DateTimeException e) {
            throw damaged(
                    type.equals("s")
                            ? "refers to a shared text that the workbook lacks"
                            : "holds " + Values.quoted(word) + " as a " + (type.equals("d") ? "date" : "number"));
        }
    }

    private Object number(String word) {
        if (word.length() > LONGEST_NUMBER) {
            throw damaged("holds a number of more than " + LONGEST_NUMBER + " digits");
        }
        return switch (word) {
            case "NaN", "INF", "-INF" -> word;
            default -> new BigDecimal(word);
        };
    }

    private Boolean truth(String word) {
        if (!word.matches("(?i)[01]|true|false")) {
            throw damaged("holds " + Values.quoted(word) + " as a truth value");
        }
        return word.equals("1") || word.equalsIgnoreCase("true");
    }

    private TenonException damaged(String how) {
        return new TenonException(place + " is damaged: cell " + CellNames.of(column, row) + " " + how);
    }
}
