package dev.tenon.builtin.group;

import dev.tenon.data.Batch;
import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Digits;
import dev.tenon.data.ShortDecimals;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The exact sum or the mean of decimals that are stored as text. Most such values have few digits and one scale, that of
 * the first, and are added as longs. Only the others become objects.
 */
final class WideSumAccumulator extends Accumulator {
    private static final int REST_BYTES = 128;

    private final boolean mean;

    /** The scale of the values that are added as longs; negative until there is a value. */
    private int scale = -1;

    /** For each group: the sum of those values, their count, and the count of the others. */
    private long[] cells = {};

    /** For each group that has any, the sum of the other values and of what overflowed. */
    private final Map<Integer, BigDecimal> rests = new HashMap<>();

    WideSumAccumulator(boolean mean) {
        this.mean = mean;
    }

    @Override
    void grow(int groups) {
        cells = Arrays.copyOf(cells, Bytes.arraySize(3L * groups));
    }

    @Override
    void add(Column column, int row, int group) {
        if (column.isNull(row)) {
            return;
        }
        BytesColumn texts = (BytesColumn) column;
        if (scale < 0) {
            scale = Math.max(0, new BigDecimal(texts.text(row)).scale());
        }
        long value = texts.bytes().length - texts.end(row) < Bytes.SLACK
                ? Digits.NOT_PLAIN
                : Digits.unscaled(texts.bytes(), texts.start(row), texts.end(row), scale);
        if (value == Digits.NOT_PLAIN || !addShort(value, group)) {
            addRest(new BigDecimal(texts.text(row)), group);
        }
    }

    @Override
    void add(Batch batch, int field, int[] groups) {
        if (!(batch.columnAsHeld(field) instanceof ShortDecimals decimals)
                || (scale >= 0 && decimals.scale() != scale)) {
            add(batch.column(field), groups);
            return;
        }
        long[] values = decimals.unscaled().values();
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] >= 0 && !decimals.isNull(row)) {
                scale = decimals.scale();
                if (!addShort(values[row], groups[row])) {
                    addRest(BigDecimal.valueOf(values[row], scale), groups[row]);
                }
            }
        }
    }

    @Override
    @Nullable
    Object value(int group) {
        long count = cells[3 * group + 1] + cells[3 * group + 2];
        BigDecimal sum = shortSum(group).add(rests.getOrDefault(group, BigDecimal.ZERO));
        return count == 0 ? null : mean ? Folds.mean(sum, count) : sum;
    }

    @Override
    long bytesHeld() {
        return 8L * cells.length + (long) REST_BYTES * rests.size();
    }

    /** False if the group's long has no room for the value. */
    private boolean addShort(long value, int group) {
        long before = cells[3 * group];
        long after = before + value;
        if (((before ^ after) & (value ^ after)) < 0) {
            return false;
        }
        cells[3 * group] = after;
        cells[3 * group + 1]++;
        return true;
    }

    /** Moves the group's long to its rest too, so that the long has room again. */
    private void addRest(BigDecimal value, int group) {
        rests.merge(group, shortSum(group).add(value), BigDecimal::add);
        cells[3 * group] = 0;
        cells[3 * group + 2]++;
    }

    /** A group without values of the common scale must not take that scale. */
    private BigDecimal shortSum(int group) {
        return cells[3 * group + 1] == 0 ? BigDecimal.ZERO : BigDecimal.valueOf(cells[3 * group], scale);
    }
}
