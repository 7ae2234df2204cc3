package dev.tenon.builtin.spreadsheet;

import dev.tenon.builtin.spreadsheet.StoredWorkbook.Range;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names such as {@code B7} and {@code A1:C3}. */
final class CellNames {
    /** The columns of a sheet, A to XFD. */
    static final int COLUMNS = 16_384;

    private static final Pattern RANGE = Pattern.compile("([A-Z]{1,3})(\\d{1,9})(?::([A-Z]{1,3})(\\d{1,9}))?");

    private CellNames() {}

    /** The column of a cell's name, from 0. It is negative, or at least {@link #COLUMNS}, if the name has none. */
    static int column(String cell) {
        int number = 0;
        for (int i = 0; i < cell.length() && number <= COLUMNS && Character.isLetter(cell.charAt(i)); i++) {
            number = number * 26 + Character.toUpperCase(cell.charAt(i)) - 'A' + 1;
        }
        return number - 1;
    }

    static String of(int column, long row) {
        return letters(column) + row;
    }

    static String letters(int column) {
        StringBuilder name = new StringBuilder();
        for (int rest = column; rest >= 0; rest = rest / 26 - 1) {
            name.append((char) ('A' + rest % 26));
        }
        return name.reverse().toString();
    }

    static Optional<Range> range(String name) {
        Matcher corners = RANGE.matcher(name.replace("$", ""));
        if (!corners.matches()) {
            return Optional.empty();
        }
        int last = corners.group(3) == null ? 1 : 3;
        return Optional.of(new Range(
                        Long.parseLong(corners.group(2)),
                        Long.parseLong(corners.group(last + 1)),
                        column(corners.group(1)),
                        column(corners.group(last))))
                .filter(range -> range.firstRow() <= range.lastRow()
                        && range.firstColumn() <= range.lastColumn()
                        && range.lastColumn() < COLUMNS);
    }
}
