package dev.tenon.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Values;
import dev.tenon.data.text.ColumnFormatter;
import java.util.Locale;
import java.util.Optional;

/** Finds the cells whose text holds a text, in any letter case. */
final class TextSearch implements RowCheck.CellCheck {
    private final Field field;
    private final ColumnFormatter formatter;
    private final String wanted;
    private final byte[] wantedBytes;

    private TextSearch(Field field, String wanted) {
        this.field = field;
        this.formatter =
                new ColumnFormatter(field.withoutProperties(field.properties().keySet()));
        this.wanted = wanted;
        this.wantedBytes = wanted.getBytes(UTF_8);
    }

    /** Empty if no value of the field is written with these characters. */
    static Optional<RowCheck.CellCheck> of(Field field, String text) {
        // The window groups the digits of numbers, so a user may type them that way.
        String wanted = fold(field.type().isNumeric() ? text.replaceAll("(?<=\\d),(?=\\d)", "") : text);
        String possible =
                switch (field.type()) {
                    case INTEGER, LONG -> "[-\\d]*";
                    case DECIMAL -> "[-.\\d]*";
                    case NUMBER -> "[-.\\deainfty]*";
                    case DATE, TIME -> "[-+.: \\d]*";
                    case BOOLEAN -> "[truefals]*";
                    case BYTE -> "[\\da-f]*";
                    case STRING -> "(?s).*";
                };
        return wanted.matches(possible) ? Optional.of(new TextSearch(field, wanted)) : Optional.empty();
    }

    @Override
    public void mark(Column column, boolean[] passed) {
        BytesColumn texts = field.type() == FieldType.BYTE ? hexadecimal(column) : formatter.format(column);
        boolean ascii = wantedBytes.length == wanted.length();
        for (int row = 0; row < passed.length; row++) {
            passed[row] = passed[row]
                    || (!texts.isNull(row)
                            && (ascii
                                    ? holdsAscii(texts.bytes(), texts.start(row), texts.end(row))
                                    : texts.end(row) - texts.start(row) >= wanted.length()
                                            && fold(texts.text(row)).contains(wanted)));
        }
    }

    private boolean holdsAscii(byte[] bytes, int from, int to) {
        for (int start = from; start <= to - wantedBytes.length; start++) {
            int length = 0;
            while (length < wantedBytes.length && lowerCase(bytes[start + length]) == wantedBytes[length]) {
                length++;
            }
            if (length == wantedBytes.length) {
                return true;
            }
        }
        return false;
    }

    private static int lowerCase(byte letter) {
        return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
    }

    /** Greek has a second small sigma, for the end of a word. */
    private static String fold(String text) {
        return text.toLowerCase(Locale.ROOT).replace('ς', 'σ');
    }

    private BytesColumn hexadecimal(Column column) {
        BytesColumnBuilder texts = new BytesColumnBuilder(column.size(), 16 * column.size());
        for (int row = 0; row < column.size(); row++) {
            texts.add(column.isNull(row) ? "" : Values.text(Values.get(field, column, row)));
        }
        return texts.build();
    }
}
