package dev.tenon.builtin.group;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import dev.tenon.data.spill.Spool;
import dev.tenon.data.text.Instants;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps one value of each group. */
final class PickAccumulator extends Accumulator {
    enum Rule {
        FIRST,
        LAST,
        FIRST_NOT_NULL,
        LAST_NOT_NULL,
        LEAST,
        GREATEST
    }

    private static final byte EMPTY = 0;
    private static final byte NULL = 1;
    private static final byte VALUE = 2;

    private final Field field;
    private final Rule rule;
    private final boolean instants;
    private byte[] states = {};
    private long[] longs = {};
    private final GroupTexts texts = new GroupTexts();

    PickAccumulator(Field field, Rule rule) {
        this.field = field;
        this.rule = rule;
        this.instants = Doubt.holdsInstants(field);
    }

    @Override
    void grow(int groups) {
        int filled = longs.length;
        states = Arrays.copyOf(states, groups);
        longs = Arrays.copyOf(longs, field.storedAsLong() ? groups : 0);
        Arrays.fill(longs, filled, longs.length, rule == Rule.LEAST ? Long.MAX_VALUE : Long.MIN_VALUE);
        texts.grow(field.storedAsLong() ? 0 : groups);
    }

    @Override
    void add(Column column, int[] groups) {
        if ((rule == Rule.LEAST || rule == Rule.GREATEST)
                && field.type() != FieldType.NUMBER
                && column instanceof LongColumn numbers) {
            addExtremes(numbers, groups);
            return;
        }
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] >= 0 && (rule != Rule.FIRST || states[groups[row]] == EMPTY)) {
                add(column, row, groups[row]);
            }
        }
    }

    /**
     * The minimum or maximum of longs. It uses {@code Math.min} and {@code max} rather than a branch on the group's
     * value, so the processor need not wait for one group's cache miss before it starts on the next row.
     */
    private void addExtremes(LongColumn column, int[] groups) {
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            if (group >= 0 && !column.isNull(row)) {
                long value = column.get(row);
                longs[group] = rule == Rule.LEAST ? Math.min(longs[group], value) : Math.max(longs[group], value);
                states[group] = VALUE;
            }
        }
    }

    @Override
    void add(Column column, int row, int group) {
        boolean isNull = column.isNull(row);
        boolean takes =
                switch (rule) {
                    case FIRST -> states[group] == EMPTY;
                    case LAST -> true;
                    case FIRST_NOT_NULL -> !isNull && states[group] == EMPTY;
                    case LAST_NOT_NULL -> !isNull;
                    case LEAST -> !isNull && (states[group] == EMPTY || compare(column, row, group) < 0);
                    case GREATEST -> !isNull && (states[group] == EMPTY || compare(column, row, group) > 0);
                };
        if (takes && column instanceof BytesColumn text) {
            texts.set(group, text, row);
        } else if (takes) {
            longs[group] = ((LongColumn) column).get(row);
        }
        states[group] = takes ? (isNull ? NULL : VALUE) : states[group];
    }

    private int compare(Column column, int row, int group) {
        if (instants && column instanceof BytesColumn text) {
            return Arrays.compareUnsigned(
                    Instants.orderKey(text.text(row)),
                    Instants.orderKey(texts.get(group).text(0)));
        }
        if (column instanceof BytesColumn text) {
            return field.type() == FieldType.DECIMAL
                    ? new BigDecimal(text.text(row))
                            .compareTo(new BigDecimal(texts.get(group).text(0)))
                    : texts.compare(text, row, group);
        }
        long value = ((LongColumn) column).get(row);
        return field.type() == FieldType.NUMBER
                ? Double.compare(Double.longBitsToDouble(value), Double.longBitsToDouble(longs[group]))
                : Long.compare(value, longs[group]);
    }

    @Override
    @Nullable
    Object value(int group) {
        if (states[group] != VALUE) {
            return null;
        }
        return field.storedAsLong()
                ? Values.get(field, new LongColumn(longs.length, longs, null), group)
                : Values.get(field, texts.get(group), 0);
    }

    @Override
    @Nullable
    Column column(Field output, int from, int to) {
        if (!field.storedAsLong() || !output.equals(field.withName(output.name()))) {
            return null;
        }
        for (int group = from; group < to; group++) {
            if (states[group] != VALUE) {
                return null;
            }
        }
        return new LongColumn(to - from, Arrays.copyOfRange(longs, from, to), null);
    }

    @Override
    long bytesHeld() {
        return 9L * states.length + texts.bytesHeld();
    }

    @Override
    int resultBytes(int group) {
        return field.storedAsLong() ? 0 : texts.length(group);
    }

    @Override
    void spillTo(Spool spool) {
        texts.spillTo(spool);
    }
}
