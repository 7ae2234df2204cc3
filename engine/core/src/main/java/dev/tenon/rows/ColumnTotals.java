package dev.tenon.rows;

import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The nulls, the least and greatest value, and the sum of a field, gathered column by column. */
final class ColumnTotals {
    private final Field field;
    private final KeyEncoder encoder;
    private long nulls;
    private @Nullable Column least;
    private @Nullable Column greatest;
    private BigDecimal exactSum = BigDecimal.ZERO;
    private double numberSum;

    /** What rounding has dropped from {@link #numberSum} so far. */
    private double numberRest;

    ColumnTotals(Field field) {
        this.field = field;
        this.encoder = RowCheck.keysOf(field);
    }

    void add(Column column) {
        Keys keys = keys(column);
        int low = -1;
        int high = -1;
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                nulls++;
            } else {
                low = low < 0 || keys.compare(row, keys, low) < 0 ? row : low;
                high = high < 0 || keys.compare(row, keys, high) > 0 ? row : high;
            }
        }
        if (low < 0) {
            return;
        }
        least = least == null || keys.compare(low, keys(least), 0) < 0 ? column.slice(low, low + 1) : least;
        greatest =
                greatest == null || keys.compare(high, keys(greatest), 0) > 0 ? column.slice(high, high + 1) : greatest;
        if (field.type() == FieldType.NUMBER) {
            addNumbers((LongColumn) column);
        } else if (field.type().isNumeric()) {
            exactSum = exactSum.add(column instanceof LongColumn longs ? sumOf(longs) : sumOf((BytesColumn) column));
        }
    }

    long nulls() {
        return nulls;
    }

    @Nullable
    Object least() {
        return least == null ? null : Values.get(field, least, 0);
    }

    @Nullable
    Object greatest() {
        return greatest == null ? null : Values.get(field, greatest, 0);
    }

    /** Null if the field is not numeric or has no values. */
    @Nullable
    Number sum() {
        if (least == null || !field.type().isNumeric()) {
            return null;
        }
        return field.type() != FieldType.NUMBER
                ? exactSum
                : (Number) (Double.isFinite(numberSum) ? numberSum + numberRest : numberSum);
    }

    private Keys keys(Column column) {
        return encoder.encode(new Batch(column.size(), column));
    }

    /** The halves of the values are summed apart, so that neither sum can overflow. A null's slot holds 0. */
    private BigDecimal sumOf(LongColumn column) {
        long high = 0;
        long low = 0;
        for (int row = 0; row < column.size(); row++) {
            high += column.get(row) >> 32;
            low += column.get(row) & 0xFFFFFFFFL;
        }
        return BigDecimal.valueOf(high)
                .multiply(BigDecimal.valueOf(1L << 32))
                .add(BigDecimal.valueOf(low))
                .movePointLeft(field.scale());
    }

    private static BigDecimal sumOf(BytesColumn column) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int row = 0; row < column.size(); row++) {
            sum = column.isNull(row) ? sum : sum.add(new BigDecimal(column.text(row)));
        }
        return sum;
    }

    private void addNumbers(LongColumn column) {
        for (int row = 0; row < column.size(); row++) {
            double value = Double.longBitsToDouble(column.get(row));
            double sum = numberSum + value;
            numberRest +=
                    Math.abs(numberSum) >= Math.abs(value) ? (numberSum - sum) + value : (value - sum) + numberSum;
            numberSum = sum;
        }
    }
}
