package dev.tenon.builtin.group;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** One checked aggregation. */
record Aggregation(KeyEncoder key, boolean nullsEqual, List<Measure> measures) {
    Schema input() {
        return key.schema();
    }

    Schema output() {
        return Schema.of("Totals", measures.stream().map(Measure::output).toList());
    }

    BitSet fieldsRead() {
        BitSet read = key.fieldSet();
        measures.forEach(measure -> read.set(measure.field()));
        return read;
    }

    /** Whether the results are the same for the rows in any order. */
    boolean ignoresOrder() {
        return measures.stream().allMatch(measure -> {
            AggregateFunction function = measure.function();
            return function == null
                    || switch (function) {
                        case COUNT, COUNTNONNULL, COUNTUNIQUE, MIN, MAX, MEDIAN -> true;
                        case SUM, AVG -> input().field(measure.field()).type() != FieldType.NUMBER;
                        default ->
                            key.fieldSet().get(measure.field())
                                    && key.cleanups().isEmpty()
                                    && function != AggregateFunction.STDDEV;
                    };
        });
    }

    /**
     * This aggregation for rows that have their record number as an extra last field. Each result gets the number of
     * its group's first row, by which results can be put back in order.
     */
    Aggregation numbered() {
        Field number = Field.of("", FieldType.LONG);
        Schema wider = Schema.of(
                input().name(),
                Stream.concat(input().fields().stream(), Stream.of(number)).toList());
        return new Aggregation(
                KeyCodec.encoder(wider, key.parts(), key.cleanups()),
                nullsEqual,
                Stream.concat(
                                measures.stream(),
                                Stream.of(new Measure(number, AggregateFunction.FIRST, input().size(), -1, null)))
                        .toList());
    }
}
