package dev.tenon.builtin.group;

import dev.tenon.data.Bytes;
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
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One aggregate function's running state for many groups, which are numbered from 0. */
abstract class Accumulator {
    /** Makes room for this many groups. */
    abstract void grow(int groups);

    abstract void add(Column column, int row, int group);

    /** Adds each row to its group; a negative group skips the row. */
    void add(Column column, int[] groups) {
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] >= 0) {
                add(column, row, groups[row]);
            }
        }
    }

    /** The result so far, boxed. */
    abstract @Nullable Object value(int group);

    abstract long bytesHeld();

    /** The bytes of the group's result, if that varies in length. */
    int resultBytes(int group) {
        return 0;
    }

    /** Memory is full: from now on, what would make a group larger goes to the spool, if it can. */
    void spillTo(Spool spool) {}

    /** Counts rows, or the values that are not null. */
    static final class Count extends Accumulator {
        private final boolean nullsToo;
        private long[] counts = {};

        Count(boolean nullsToo) {
            this.nullsToo = nullsToo;
        }

        @Override
        void grow(int groups) {
            counts = Arrays.copyOf(counts, groups);
        }

        @Override
        void add(Column column, int row, int group) {
            counts[group] += nullsToo || !column.isNull(row) ? 1 : 0;
        }

        @Override
        void add(Column column, int[] groups) {
            for (int row = 0; row < groups.length; row++) {
                if (groups[row] >= 0) {
                    add(column, row, groups[row]);
                }
            }
        }

        @Override
        Object value(int group) {
            return counts[group];
        }

        @Override
        long bytesHeld() {
            return 8L * counts.length;
        }
    }

    /** The exact sum or the mean of whole numbers or of decimals that are stored as longs. */
    static final class ExactSum extends Accumulator {
        private final int scale;
        private final boolean mean;
        /** Pairs of a sum and a count, so that a row touches one cache line. */
        private long[] cells = {};

        private final Map<Integer, BigInteger> overflows = new HashMap<>();

        ExactSum(int scale, boolean mean) {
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
            if (((before ^ after) & (value ^ after)) < 0) {
                overflows.merge(group, BigInteger.valueOf(before), BigInteger::add);
                after = value;
            }
            cells[2 * group] = after;
            cells[2 * group + 1] += column.isNull(row) ? 0 : 1;
        }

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
        long bytesHeld() {
            return 8L * cells.length;
        }
    }

    /** Keeps one value of each group. */
    static final class Pick extends Accumulator {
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

        Pick(Field field, Rule rule) {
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

        /** No branch depends on a group's value, so the cache misses of many rows overlap. */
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

    /** Keeps an object for each group, and gives it the values that are not null. */
    static final class Folding extends Accumulator {
        /** One group's state. */
        interface Fold {
            /** Returns the bytes by which the state grew. */
            int add(Object value);

            @Nullable
            Object result();
        }

        private static final int FOLD_BYTES = 96;

        private final Field field;
        private final Supplier<Fold> maker;
        private @Nullable Fold[] folds = {};
        private long bytes;

        Folding(Field field, Supplier<Fold> maker) {
            this.field = field;
            this.maker = maker;
        }

        @Override
        void grow(int groups) {
            folds = Arrays.copyOf(folds, groups);
        }

        @Override
        void add(Column column, int row, int group) {
            Object value = Values.get(field, column, row);
            if (value != null) {
                Fold fold = Objects.requireNonNullElseGet(folds[group], maker);
                folds[group] = fold;
                bytes += fold.add(value);
            }
        }

        @Override
        @Nullable
        Object value(int group) {
            return Objects.requireNonNullElseGet(folds[group], maker).result();
        }

        @Override
        long bytesHeld() {
            return bytes + (long) FOLD_BYTES * folds.length;
        }
    }
}
