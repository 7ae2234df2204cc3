package dev.tenon.rows;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;

/**
 * Places on the scale of a field of numbers, dates or times. They divide its values into ranges, for a filter and for
 * the bars of a histogram alike, so a bar and its filter agree.
 */
final class Cuts {
    /**
     * @param value a {@code BigDecimal} for any field of numbers
     * @param after whether the value itself still lies below the cut
     */
    record Cut(Object value, boolean after) {}

    private final Field field;
    private final List<Cut> cuts;

    /** For each cut that a stored long can reach, the least one that does. */
    private final long[] thresholds;

    /** @param cuts in rising order */
    Cuts(Field field, List<Cut> cuts) {
        this.field = field;
        this.cuts = cuts;
        this.thresholds = cuts.stream()
                .filter(cut -> field.storedAsLong())
                .map(this::threshold)
                .filter(least -> least.signum() < 0 || least.bitLength() < Long.SIZE)
                .mapToLong(least -> least.bitLength() < Long.SIZE ? least.longValue() : Long.MIN_VALUE)
                .toArray();
    }

    /** For each row, the number of cuts that its value has reached; -1 for null and for NaN. */
    int[] ranges(Column column) {
        int[] ranges = new int[column.size()];
        if (column instanceof BytesColumn digits) {
            Arrays.setAll(ranges, row -> digits.isNull(row) ? -1 : rangeOf(new BigDecimal(digits.text(row))));
        } else if (field.type() == FieldType.NUMBER) {
            ofNumbers((LongColumn) column, ranges);
        } else {
            ofLongs((LongColumn) column, ranges);
        }
        return ranges;
    }

    private void ofLongs(LongColumn column, int[] ranges) {
        long[] values = column.values();
        for (int row = 0; row < ranges.length; row++) {
            ranges[row] = column.isNull(row) ? -1 : rangeOf(values[row]);
        }
    }

    private void ofNumbers(LongColumn column, int[] ranges) {
        for (int row = 0; row < ranges.length; row++) {
            double number = Double.longBitsToDouble(column.get(row));
            ranges[row] = column.isNull(row) || Double.isNaN(number) ? -1 : rangeOf(ordered(number));
        }
    }

    private int rangeOf(long value) {
        int reached = 0;
        for (long threshold : thresholds) {
            reached += value >= threshold ? 1 : 0;
        }
        return reached;
    }

    private int rangeOf(BigDecimal value) {
        int reached = 0;
        for (Cut cut : cuts) {
            if (value.compareTo((BigDecimal) cut.value) < (cut.after ? 1 : 0)) {
                break;
            }
            reached++;
        }
        return reached;
    }

    private BigInteger threshold(Cut cut) {
        BigDecimal stored;
        if (!(cut.value instanceof BigDecimal number)) {
            stored = BigDecimal.valueOf(Values.toLong(field, cut.value));
        } else if (field.type() == FieldType.NUMBER) {
            stored = BigDecimal.valueOf(ordered(number.doubleValue()));
        } else {
            stored = number.movePointRight(field.scale());
        }
        return cut.after
                ? stored.setScale(0, RoundingMode.FLOOR).toBigInteger().add(BigInteger.ONE)
                : stored.setScale(0, RoundingMode.CEILING).toBigInteger();
    }

    /** A long that compares as the number does. Adding zero turns -0 into 0. */
    private static long ordered(double number) {
        long bits = Double.doubleToLongBits(number + 0.0);
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }
}
