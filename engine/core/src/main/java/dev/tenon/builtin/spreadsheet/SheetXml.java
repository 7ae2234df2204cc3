package dev.tenon.builtin.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the XML of one sheet, in pieces. Thread-safe. */
final class SheetXml {
    static final int MOST_ROWS = 1_048_576;

    static final String CLOSING = "</sheetData></worksheet>";

    private static final int MOST_CHARACTERS = 32_767;
    private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);

    /**
     * The first day that is written as a date. Spreadsheet programs number earlier days differently, since Excel counts
     * a 29 February 1900.
     */
    private static final LocalDateTime FIRST_DAY = LocalDateTime.of(1900, 3, 1, 0, 0);

    private static final int LAST_YEAR = 9999;
    private static final double MILLIS_PER_DAY = 86_400_000;
    private static final int COLUMN_WIDTH = 14;
    private static final int DATE_WIDTH = 19;

    private final Path file;
    private final Schema schema;
    private final List<String> letters;

    /** @param file for messages */
    SheetXml(Path file, Schema schema) {
        this.file = file;
        this.schema = schema;
        this.letters =
                IntStream.range(0, schema.size()).mapToObj(CellNames::letters).toList();
    }

    /** The XML before the rows. It states the sheet's size, from which streaming readers take the number of rows. */
    String opening(int rows) {
        StringBuilder xml =
                new StringBuilder(WorkbookParts.PROLOG + "<worksheet xmlns=\"" + WorkbookParts.SHEET_NAMESPACE + "\">");
        if (letters.isEmpty()) {
            return xml.append("<sheetData>").toString();
        }
        xml.append("<dimension ref=\"A1:" + letters.get(letters.size() - 1) + Math.max(1, rows) + "\"/><cols>");
        for (int column = 1; column <= schema.size(); column++) {
            Field field = schema.field(column - 1);
            int width = Math.max(
                    field.type() == FieldType.DATE ? DATE_WIDTH : COLUMN_WIDTH,
                    field.name().length() + 2);
            xml.append("<col min=\"" + column + "\" max=\"" + column + "\" width=\"" + Math.min(4 * COLUMN_WIDTH, width)
                    + "\" customWidth=\"1\"/>");
        }
        return xml.append("</cols><sheetData>").toString();
    }

    byte[] header() {
        StringBuilder xml = new StringBuilder("<row r=\"1\">");
        for (int column = 0; column < schema.size(); column++) {
            text(xml, 1, column, WorkbookParts.BOLD, schema.field(column).name());
        }
        return xml.append("</row>").toString().getBytes(UTF_8);
    }

    /** @param before how many rows stand above these */
    byte[] rows(Batch batch, int before) {
        StringBuilder xml = new StringBuilder();
        for (int i = 0; i < batch.size(); i++) {
            int row = before + i + 1;
            xml.append("<row r=\"").append(row).append("\">");
            for (int column = 0; column < batch.width(); column++) {
                cell(xml, row, column, Values.get(schema.field(column), batch.column(column), i));
            }
            xml.append("</row>");
        }
        return xml.toString().getBytes(UTF_8);
    }

    private void cell(StringBuilder xml, int row, int column, @Nullable Object value) {
        if (value instanceof Boolean truth) {
            start(xml, row, column, WorkbookParts.PLAIN)
                    .append(" t=\"b\"><v>")
                    .append(truth ? 1 : 0)
                    .append("</v></c>");
        } else if (value instanceof Double binary && Double.isFinite(binary)) {
            number(xml, row, column, WorkbookParts.PLAIN, binary);
        } else if (value instanceof Number number && !(value instanceof Double) && fitsACell(number)) {
            number(
                    xml,
                    row,
                    column,
                    number instanceof BigDecimal decimal
                            ? WorkbookParts.withDecimals(decimal.scale())
                            : WorkbookParts.PLAIN,
                    number);
        } else if (value instanceof LocalDateTime date
                && !date.isBefore(FIRST_DAY)
                && date.getYear() <= LAST_YEAR
                && isInMillis(date.toLocalTime())) {
            number(
                    xml,
                    row,
                    column,
                    date.toLocalTime().equals(LocalTime.MIDNIGHT) ? WorkbookParts.DAY : WorkbookParts.MOMENT,
                    ChronoUnit.MILLIS.between(DAY_ZERO, date) / MILLIS_PER_DAY);
        } else if (value instanceof LocalTime time && isInMillis(time)) {
            number(
                    xml,
                    row,
                    column,
                    WorkbookParts.TIME,
                    ChronoUnit.MILLIS.between(LocalTime.MIDNIGHT, time) / MILLIS_PER_DAY);
        } else if (value != null) {
            text(xml, row, column, WorkbookParts.PLAIN, Values.text(value));
        }
    }

    /** A cell's number is binary, which limits its digits and its size. */
    private static boolean fitsACell(Number number) {
        BigDecimal exact = number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
        return exact.precision() <= WorkbookParts.MOST_DIGITS && Math.abs((long) exact.scale()) < 290;
    }

    private static boolean isInMillis(LocalTime time) {
        return time.toNanoOfDay() % 1_000_000 == 0;
    }

    /** A double is written with all the digits that tell it from its neighbours. */
    private void number(StringBuilder xml, int row, int column, int style, Number number) {
        start(xml, row, column, style).append("><v>").append(number).append("</v></c>");
    }

    private void text(StringBuilder xml, int row, int column, int style, String text) {
        if (text.length() > MOST_CHARACTERS) {
            throw new TenonException("cannot write " + file + ", row " + row + ", field "
                    + Values.quoted(schema.field(column).name()) + ": a cell holds at most " + MOST_CHARACTERS
                    + " characters");
        }
        start(xml, row, column, style).append(" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
        WorkbookParts.appendText(xml, text).append("</t></is></c>");
    }

    private StringBuilder start(StringBuilder xml, int row, int column, int style) {
        xml.append("<c r=\"").append(letters.get(column)).append(row).append('"');
        return style == WorkbookParts.PLAIN
                ? xml
                : xml.append(" s=\"").append(style).append('"');
    }
}
