package dev.tenon.builtin.group;

import dev.tenon.data.Bytes;
import dev.tenon.data.Column;
import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The exact sum or the mean of whole numbers or of decimals that are stored as longs. */
final class ExactSumAccumulator extends Accumulator {
    private final int scale;
    private final boolean mean;
    /** Pairs of a sum and a count, so that a row touches one cache line. */
    private long[] cells = {};

    private final Map<Integer, BigInteger> overflows = new HashMap<>();

    ExactSumAccumulator(int scale, boolean mean) {
        this.scale = scale;
        this.mean = mean;
    }

    @Override
    void grow(int groups) {
        cells = Arrays.copyOf(cells, Bytes.arraySize(2L * groups));
    }

    @Override
    void add(Column column, int row, int group) {
        long value = ((LongColumn) column).get(row);
        long before = cells[2 * group];
        long after = before + value;
        // The sum overflowed if its sign differs from that of both operands. The sum so far then moves to a BigInteger,
        // and the long starts again.
        if (((before ^ after) & (value ^ after)) < 0) {
            overflows.merge(group, BigInteger.valueOf(before), BigInteger::add);
            after = value;
        }
        cells[2 * group] = after;
        cells[2 * group + 1] += column.isNull(row) ? 0 : 1;
    }

    /** Repeats the inherited loop, so that the JIT compiler sees one class at this call and can inline it. */
    @Override
    void add(Column column, int[] groups) {
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] >= 0) {
                add(column, row, groups[row]);
            }
        }
    }

    @Override
    @Nullable
    Object value(int group) {
        long count = cells[2 * group + 1];
        BigDecimal sum = BigDecimal.valueOf(cells[2 * group], scale);
        if (!overflows.isEmpty()) {
            sum = sum.add(new BigDecimal(overflows.getOrDefault(group, BigInteger.ZERO), scale));
        }
        return count == 0 ? null : mean ? Folds.mean(sum, count) : sum;
    }

    @Override
    @Nullable
    Column column(Field output, int from, int to) {
        boolean decimal = output.type() == FieldType.DECIMAL && output.storedAsLong() && output.scale() == scale;
        if (mean || !overflows.isEmpty() || !(decimal || (output.type() == FieldType.LONG && scale == 0))) {
            return null;
        }
        long limit = Decimals.powerOfTen(decimal ? output.length() : Field.LONG_DIGITS);
        long[] sums = new long[to - from];
        for (int group = from; group < to; group++) {
            long sum = cells[2 * group];
            if (cells[2 * group + 1] == 0 || sum >= limit || sum <= -limit) {
                return null;
            }
            sums[group - from] = sum;
        }
        return new LongColumn(sums.length, sums, null);
    }

    @Override
    long bytesHeld() {
        return 8L * cells.length;
    }
}
