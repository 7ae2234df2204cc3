package dev.tenon.builtin.files;

import dev.tenon.data.text.ColumnEvidence;
import dev.tenon.data.text.Spaces;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The first rows of a file or sheet as text, and what their looks say about which of them hold names. */
public final class TopRows {
    private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d(?:-\\d\\d(?:-\\d\\d)?)?");

    private final List<Row> rows;
    private final int[] filled;

    /** @param line its line in the file, or its number on the sheet, from 1 */
    public record Row(long line, List<String> cells) {}

    public TopRows(List<Row> rows) {
        this.rows = rows;
        this.filled = rows.stream()
                .mapToInt(row -> (int) row.cells.stream()
                        .filter(cell -> !Spaces.trim(cell).isEmpty())
                        .count())
                .toArray();
    }

    int size() {
        return rows.size();
    }

    List<String> cells(int row) {
        return rows.get(row).cells;
    }

    long line(int row) {
        return rows.get(row).line;
    }

    /** The number of cells that have text. */
    int filled(int row) {
        return filled[row];
    }

    /** Trimmed; empty beyond the row's end. */
    String cell(int row, int column) {
        return column < cells(row).size() ? Spaces.trim(cells(row).get(column)) : "";
    }

    /** The rows from this one on that are not blank. */
    IntStream from(int first) {
        return IntStream.range(first, rows.size()).filter(row -> filled[row] > 0);
    }

    /** Whether the row above this one is not blank and has no blank line after it. A sheet leaves blank rows out. */
    boolean touchesRowAbove(int row) {
        return row > 0
                && row < size()
                && filled[row - 1] > 0
                && line(row) - line(row - 1)
                        <= String.join("", cells(row - 1)).lines().count();
    }

    /** Whether more than half of the rows below this one pass the test. */
    boolean holdsForMostBelow(int row, IntPredicate test) {
        return 2 * from(row + 1).filter(test).count() > from(row + 1).count();
    }

    /** Whether each cell could be a name: it is no number or date, except for a year or a day above other values. */
    boolean couldBeNames(int row) {
        return filled[row] > 0
                && IntStream.range(0, cells(row).size())
                        .allMatch(column -> !ColumnEvidence.isValue(cell(row, column))
                                || (YEAR.matcher(cell(row, column)).matches()
                                        && from(row + 1)
                                                .noneMatch(below -> YEAR.matcher(cell(below, column))
                                                        .matches())));
    }

    /** Whether the row could be names, and cannot be data: it has a name above a column of numbers or dates. */
    boolean mustBeNames(int row) {
        return couldBeNames(row)
                && IntStream.range(0, cells(row).size())
                        .anyMatch(column -> isPresent(cell(row, column)) && holdsValuesBelow(row, column));
    }

    /** Whether the row has words above columns of numbers or dates, and nothing else. */
    boolean looksLikeUnits(int row) {
        return from(row + 1).count() > 1
                && mustBeNames(row)
                && IntStream.range(0, cells(row).size())
                        .allMatch(column -> !isPresent(cell(row, column)) || holdsValuesBelow(row, column));
    }

    /** Whether a cell that most rows below fill is empty in this row. */
    boolean isGap(int row, int column) {
        return cell(row, column).isEmpty()
                && holdsForMostBelow(row, below -> !cell(below, column).isEmpty());
    }

    /**
     * Whether the row's filled cells are all side by side, starting no further right than those of the other row. A
     * title looks like that.
     */
    boolean isFlushWith(int row, int other) {
        int start = (int) cells(other).stream()
                .takeWhile(cell -> Spaces.trim(cell).isEmpty())
                .count();
        return Headers.extent(cells(row)) <= start + filled[row];
    }

    private boolean holdsValuesBelow(int row, int column) {
        List<String> below = from(row + 1)
                .mapToObj(each -> cell(each, column))
                .filter(TopRows::isPresent)
                .toList();
        return !below.isEmpty() && below.stream().allMatch(ColumnEvidence::isValue);
    }

    private static boolean isPresent(String cell) {
        return !cell.isEmpty() && !ColumnEvidence.isMarker(cell);
    }
}
