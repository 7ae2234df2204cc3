package dev.tenon.builtin.group;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import java.util.Locale;

/** The functions of a mapping. All but {@code count()}, {@code first} and {@code last} pass over nulls. */
public enum AggregateFunction {
    COUNT,
    COUNTNONNULL,
    COUNTUNIQUE,
    SUM,
    AVG,
    MIN,
    MAX,
    FIRST,
    LAST,
    FIRSTNONNULL,
    LASTNONNULL,
    MEDIAN,
    MODUS,
    STDDEV;

    /** The name in a mapping. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean needsNumbers() {
        return this == SUM || this == AVG || this == MEDIAN || this == STDDEV;
    }

    /** The result's field where no metadata declares one. */
    Field result(String name, Field source) {
        boolean decimal = source.type() == FieldType.DECIMAL;
        return switch (this) {
            case COUNT, COUNTNONNULL, COUNTUNIQUE -> Field.of(name, FieldType.LONG);
            case SUM ->
                !decimal
                        ? Field.of(name, source.type() == FieldType.NUMBER ? FieldType.NUMBER : FieldType.LONG)
                        : source.storedAsLong()
                                ? Field.decimal(name, Field.LONG_DIGITS, source.scale())
                                : Field.anyDecimal(name);
            case AVG, MEDIAN -> decimal || source.isLarge() ? Field.anyDecimal(name) : Field.of(name, FieldType.NUMBER);
            case STDDEV -> Field.of(name, FieldType.NUMBER);
            default -> source.withName(name);
        };
    }

    Accumulator start(Field source) {
        return switch (this) {
            case COUNT, COUNTNONNULL -> new CountAccumulator(this == COUNT);
            case SUM, AVG ->
                source.storedAsLong() && source.type() != FieldType.NUMBER
                        ? new ExactSumAccumulator(source.scale(), this == AVG)
                        : source.type() == FieldType.DECIMAL
                                ? new WideSumAccumulator(this == AVG)
                                : moments(source, this == AVG ? Folds.Moments.Result.MEAN : Folds.Moments.Result.SUM);
            case STDDEV -> moments(source, Folds.Moments.Result.DEVIATION);
            case COUNTUNIQUE -> frequencies(source, Folds.Frequencies.Answer.DISTINCT);
            case MODUS -> frequencies(source, Folds.Frequencies.Answer.COMMONEST);
            case MEDIAN -> frequencies(source, Folds.Frequencies.Answer.MEDIAN);
            case MIN -> new PickAccumulator(source, PickAccumulator.Rule.LEAST);
            case MAX -> new PickAccumulator(source, PickAccumulator.Rule.GREATEST);
            case FIRST -> new PickAccumulator(source, PickAccumulator.Rule.FIRST);
            case LAST -> new PickAccumulator(source, PickAccumulator.Rule.LAST);
            case FIRSTNONNULL -> new PickAccumulator(source, PickAccumulator.Rule.FIRST_NOT_NULL);
            case LASTNONNULL -> new PickAccumulator(source, PickAccumulator.Rule.LAST_NOT_NULL);
        };
    }

    private static Accumulator moments(Field source, Folds.Moments.Result result) {
        return new FoldAccumulator(source, () -> new Folds.Moments(result));
    }

    private static Accumulator frequencies(Field source, Folds.Frequencies.Answer result) {
        return new FoldAccumulator(source, () -> new Folds.Frequencies(result));
    }
}
