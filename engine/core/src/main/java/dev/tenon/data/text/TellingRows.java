package dev.tenon.data.text;

import dev.tenon.data.Decimals;
import dev.tenon.data.Digits;
import org.jspecify.annotations.Nullable;

/**
 * Picks the few cells of a column from which {@link ColumnEvidence} learns as much as from all of them. That is possible
 * where every cell is empty, a plain number with the same number of decimals, or an ISO day. Any thread.
 */
public final class TellingRows {
    /** With three decimals, the point may also separate thousands, and each value has to be looked at. */
    private static final int AMBIGUOUS_SCALE = 3;

    private TellingRows() {}

    /** The rows, of which the first with a value comes first; null if each cell has to be looked at. */
    public static int @Nullable [] of(Cells cells, int column) {
        int first = 0;
        while (first < cells.rows() && cells.start(first, column) == cells.end(first, column)) {
            first++;
        }
        if (first == cells.rows()) {
            return new int[0];
        }
        return areDays(cells, column, first) ? new int[] {first} : ofNumbers(cells, column, first);
    }

    private static boolean areDays(Cells cells, int column, int first) {
        for (int row = first; row < cells.rows(); row++) {
            int from = cells.start(row, column);
            int length = cells.end(row, column) - from;
            if (length != 0
                    && (length != Formats.ISO_DAY.length() || Digits.day(cells.bytes(), from) == Digits.NOT_PLAIN)) {
                return false;
            }
        }
        return true;
    }

    /** The first, the least, the greatest, the nearest to zero, and the one that ends in the most zeros. */
    private static int @Nullable [] ofNumbers(Cells cells, int column, int first) {
        byte[] bytes = cells.bytes();
        int scale = ColumnParser.decimalsOf(bytes, cells.start(first, column), cells.end(first, column));
        if (scale == AMBIGUOUS_SCALE) {
            return null;
        }
        int[] rows = {first, first, first, first, first};
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        long nearest = Long.MAX_VALUE;
        int mostZeros = 0;
        for (int row = first; row < cells.rows(); row++) {
            int from = cells.start(row, column);
            int to = cells.end(row, column);
            if (from == to) {
                continue;
            }
            long value = Digits.unscaled(bytes, from, to, scale);
            int digit = bytes[from] == '-' ? from + 1 : from;
            boolean leadingZero = bytes[digit] == '0' && to - digit > (scale == 0 ? 1 : scale + 2);
            if (value == Digits.NOT_PLAIN || leadingZero || (digit > from && value == 0)) {
                return null;
            }
            if (value < least) {
                least = value;
                rows[1] = row;
            }
            if (value > greatest) {
                greatest = value;
                rows[2] = row;
            }
            if (Math.abs(value) < nearest) {
                nearest = Math.abs(value);
                rows[3] = row;
            }
            while (mostZeros < scale && value % Decimals.powerOfTen(mostZeros + 1) == 0) {
                mostZeros++;
                rows[4] = row;
            }
        }
        return rows;
    }
}
