package dev.tenon.components.group;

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

    /** The same on rows that end with their record number, which each result ends with too. */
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
