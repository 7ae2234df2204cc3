package dev.tenon.builtin.files;

import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header among a table's first rows. A row is passed over only if it cannot be the header; where it could
 * be, the search ends with a question.
 */
public final class HeaderSearch {
    /**
     * The header's place among the rows.
     *
     * @param end the first row after the header
     * @param names its cells, those of several rows joined; empty texts if the table has no header
     * @param question why this may not be the header; null if there is no doubt
     */
    public record Found(
            int start,
            int end,
            List<String> names,
            @Nullable Question question) {}

    /** The value of {@code fieldDelimiter} for a file of one column. */
    public static final String NO_SEPARATOR = "none";

    private final TopRows rows;
    private final TableShape shape;
    private final String guessedSeparator;

    /** @param guessedSeparator the separator, if it may as well be a character within the values of one column; else empty */
    public HeaderSearch(TopRows rows, TableShape shape, String guessedSeparator) {
        this.rows = rows;
        this.shape = shape;
        this.guessedSeparator = guessedSeparator;
    }

    /** The first place where every declared field is named. */
    public Optional<Found> byNames(Schema schema) {
        return rows.from(0)
                .limit(!shape.header() ? 0 : shape.skipRows() < 0 ? Long.MAX_VALUE : 1)
                .mapToObj(this::at)
                .filter(found -> Headers.namesAll(found.names, schema))
                .findFirst();
    }

    /** The header as the rows themselves show it. Empty if all are blank. */
    public Optional<Found> byLooks() {
        int first = rows.from(0).findFirst().orElse(-1);
        if (first < 0) {
            return Optional.empty();
        }
        if (!shape.header()) {
            return Optional.of(new Found(
                    first, first, Collections.nCopies(rows.cells(first).size(), ""), null));
        }
        return Optional.of(shape.skipRows() < 0 ? belowTitles(first) : checkedForGaps(first));
    }

    /**
     * Finds the header below any title rows. A later row replaces the present choice only if it has more filled cells
     * than every row above it, and most of the rows below it are wider than those too.
     */
    private Found belowTitles(int first) {
        int header = first;
        int doubted = -1;
        int widest = rows.filled(first);
        for (int row : rows.from(first + 1).toArray()) {
            int above = widest;
            widest = Math.max(widest, rows.filled(row));
            boolean tableWidens = rows.filled(row) > above
                    && (rows.holdsForMostBelow(row, below -> rows.filled(below) > above)
                            || (rows.from(row + 1).findAny().isEmpty() && isHeaderOfEmptyTable(row, header)));
            if (tableWidens && isClearlyHeader(row, above)) {
                header = row;
                doubted = -1;
            } else if (tableWidens
                    && doubted < 0
                    && 2 * above <= rows.filled(row)
                    && (rows.couldBeNames(row) || isLoneCell(header) || !rows.touchesRowAbove(row))) {
                doubted = row;
            }
        }
        if (doubted >= 0 && !continuesHeader(doubted)) {
            return doubting(header, whichRow(header, doubted));
        }
        return shape.headerRows() > 1 ? ofSeveralRows(header) : checkedForGaps(header);
    }

    private boolean isHeaderOfEmptyTable(int row, int rowAbove) {
        return isLoneCell(rowAbove)
                || (!rows.touchesRowAbove(row) && rows.from(0).count() <= 4);
    }

    /** @param above the most cells with text in any row above it */
    private boolean isClearlyHeader(int row, int above) {
        boolean setOff = !rows.touchesRowAbove(row);
        if (!rows.couldBeNames(row) || continuesHeader(row)) {
            return false;
        }
        if (2 * above > rows.filled(row)) {
            return setOff && rows.mustBeNames(row);
        }
        boolean rowAboveIsTooShort = rows.cells(row - 1).size() < rows.filled(row) && !isLoneCell(row - 1);
        return setOff
                || rows.mustBeNames(row)
                || rowAboveIsTooShort
                || (3 * above <= rows.filled(row) && !isLoneCell(row - 1));
    }

    /**
     * Whether the row directly follows one whose texts are spread over the columns. A title is not spread out, so that
     * row is likely the upper part of the header.
     */
    private boolean continuesHeader(int row) {
        return rows.touchesRowAbove(row) && !rows.isFlushWith(row - 1, row);
    }

    /** Whether the row lacks the guessed separator, so that it could be the header of a file of one column. */
    private boolean isLoneCell(int row) {
        return !guessedSeparator.isEmpty() && rows.cells(row).size() == 1;
    }

    /**
     * Places a header of several rows. Its upper rows look like titles, so the search for a single row may have found
     * its last row rather than its first.
     */
    private Found ofSeveralRows(int row) {
        int last = row + shape.headerRows() - 1;
        if (!rows.touchesRowAbove(row) || (last < rows.size() && rows.mustBeNames(last))) {
            return at(row);
        }
        int higher = Math.max(0, row - shape.headerRows() + 1);
        return rows.mustBeNames(row) ? at(higher) : doubting(higher, whichRow(higher, row));
    }

    private Found checkedForGaps(int row) {
        int next = row + 1;
        if (shape.headerRows() > 0 || next == rows.size() || !rows.touchesRowAbove(next) || !rows.couldBeNames(next)) {
            return at(row);
        }
        int[] gaps = IntStream.range(0, rows.cells(next).size())
                .filter(column -> rows.isGap(row, column))
                .toArray();
        boolean filledBelow = gaps.length > 0
                && IntStream.of(gaps)
                        .noneMatch(column -> rows.cell(next, column).isEmpty());
        boolean namesBelow =
                filledBelow && (rows.filled(next) >= Headers.extent(rows.cells(row)) || rows.mustBeNames(next));
        if (!namesBelow && !(rows.filled(row) > 1 && rows.looksLikeUnits(next))) {
            return at(row);
        }
        long line = rows.line(row);
        return doubting(
                row,
                Question.of(
                        (namesBelow
                                        ? "the header has gaps, and the row below it may hold names too"
                                        : "the row below the header may hold units")
                                + ". Set headerRows=\"2\" if it does and"
                                + " headerRows=\"1\" if it is data, or skipRows=\"" + (rows.line(next) - 1)
                                + "\" if it alone is the header",
                        headerAt("Both rows are the header", line, 2),
                        headerAt("Only line " + line + " is the header", line, 1),
                        headerAt("Only line " + rows.line(next) + " is the header", rows.line(next), 1)));
    }

    private Question whichRow(int upper, int lower) {
        long line = rows.line(upper);
        long otherLine = rows.line(lower);
        int count = Math.max(1, shape.headerRows());
        String start = Values.quoted(String.join(" ", rows.cells(upper)).strip())
                + " may be the header, or a title above the header in line " + otherLine + ". Set skipRows=\""
                + (otherLine - 1) + "\" if it is a title, and else ";
        Question.Answer title = headerAt("Line " + otherLine + " is the header", otherLine, count);
        return isLoneCell(upper)
                ? Question.of(
                        start + "fieldDelimiter=\"" + NO_SEPARATOR + "\" for one column whose values hold "
                                + Values.quoted(guessedSeparator),
                        Question.Answer.setting("It is one column", "fieldDelimiter", NO_SEPARATOR),
                        title)
                : Question.of(
                        start + "skipRows=\"" + (line - 1) + "\" and headerRows=\"" + count + "\"",
                        headerAt("Line " + line + " is the header", line, count),
                        title);
    }

    private static Question.Answer headerAt(String label, long line, int count) {
        return Question.Answer.settings(
                label,
                Map.of(
                        FileAttributes.SKIP_ROWS.name(), String.valueOf(line - 1),
                        TableShape.HEADER_ROWS.name(), String.valueOf(count)));
    }

    private Found doubting(int row, Question question) {
        Found found = at(row);
        return new Found(found.start, found.end, found.names, question);
    }

    private Found at(int start) {
        int end = Math.min(rows.size(), start + Math.max(1, shape.headerRows()));
        return new Found(
                start,
                end,
                Headers.joined(IntStream.range(start, end).mapToObj(rows::cells).toList()),
                null);
    }
}
