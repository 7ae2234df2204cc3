package dev.tenon.builtin.group;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The aggregate functions that need more than a few primitive values per group. */
final class Folds {
    private static final int ENTRY_BYTES = 96;

    private Folds() {}

    /** The mean to 34 digits. If its whole part needs more, it has that part and the places of the sum. */
    static BigDecimal mean(BigDecimal sum, long count) {
        BigDecimal mean = sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
        return mean.precision() - mean.scale() <= MathContext.DECIMAL128.getPrecision()
                ? mean
                : sum.divide(BigDecimal.valueOf(count), Math.max(0, sum.scale()), RoundingMode.HALF_EVEN);
    }

    /** The sum, the mean or the sample's standard deviation. */
    static final class Moments implements FoldAccumulator.Fold {
        enum Result {
            SUM,
            MEAN,
            DEVIATION
        }

        private final Result result;
        private @Nullable BigDecimal exactSum;
        private double sum;
        private long count;
        private double mean;
        private double squares;

        Moments(Result result) {
            this.result = result;
        }

        @Override
        public int add(Object value) {
            if (value instanceof BigDecimal decimal) {
                exactSum = exactSum == null ? decimal : exactSum.add(decimal);
            }
            double number = ((Number) value).doubleValue();
            double distance = number - mean;
            sum += number;
            mean += distance / (double) ++count;
            squares += distance * (number - mean);
            return 0;
        }

        @Override
        public @Nullable Object result() {
            if (count < (result == Result.DEVIATION ? 2 : 1)) {
                return null;
            }
            return switch (result) {
                case SUM -> exactSum == null ? (Object) sum : exactSum;
                case MEAN -> exactSum == null ? (Object) (sum / (double) count) : mean(exactSum, count);
                case DEVIATION -> Math.sqrt(squares / (double) (count - 1));
            };
        }
    }

    /** What follows from how often each value occurs. */
    static final class Frequencies implements FoldAccumulator.Fold {
        enum Answer {
            DISTINCT,
            COMMONEST,
            MEDIAN
        }

        private record Tally(Object value, long[] count) {}

        private final Answer result;
        private final Map<Object, Tally> tallies = new LinkedHashMap<>();

        Frequencies(Answer result) {
            this.result = result;
        }

        @Override
        public int add(Object value) {
            Object key = identity(value);
            return tallies.computeIfAbsent(key, first -> new Tally(value, new long[1])).count[0]++ > 0
                    ? 0
                    : ENTRY_BYTES + (value instanceof String text ? text.length() : 0);
        }

        @Override
        public @Nullable Object result() {
            return switch (result) {
                case DISTINCT -> (long) tallies.size();
                case COMMONEST ->
                    tallies.values().stream()
                            .max(Comparator.comparingLong(tally -> tally.count[0]))
                            .map(Tally::value)
                            .orElse(null);
                case MEDIAN -> tallies.isEmpty() ? null : median();
            };
        }

        /** Equal for the values that are one key in a join or a group, such as 1.0 and 1.00, or -0.0 and 0.0. */
        private static Object identity(Object value) {
            if (value instanceof BigDecimal decimal) {
                return decimal.stripTrailingZeros();
            }
            if (value instanceof Double number) {
                return number + 0.0;
            }
            return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
        }

        private Object median() {
            List<Tally> sorted = new ArrayList<>(tallies.values());
            boolean binary = sorted.get(0).value instanceof Double;
            sorted.sort(
                    binary
                            ? Comparator.comparingDouble(tally -> (Double) tally.value)
                            : Comparator.comparing(tally -> new BigDecimal(tally.value.toString())));
            long total = sorted.stream().mapToLong(tally -> tally.count[0]).sum();
            Object low = at(sorted, (total - 1) / 2);
            Object high = at(sorted, total / 2);
            return binary
                    ? (Object) (((Double) low + (Double) high) / 2)
                    : new BigDecimal(low.toString())
                            .add(new BigDecimal(high.toString()))
                            .divide(BigDecimal.valueOf(2));
        }

        private static Object at(List<Tally> sorted, long rank) {
            int index = 0;
            for (long passed = sorted.get(0).count[0]; passed <= rank; passed += sorted.get(index).count[0]) {
                index++;
            }
            return sorted.get(index).value;
        }
    }
}
