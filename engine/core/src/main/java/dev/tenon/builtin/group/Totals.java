package dev.tenon.builtin.group;

import dev.tenon.component.KeySettings;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyEncoder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * One measure for each group of unsorted rows, for components that build on an aggregation. A result has the key's
 * fields and then the measure. Nulls are one group, and groups come in order of first appearance.
 */
public final class Totals {
    private final Aggregation aggregation;

    /**
     * @param measure such as {@code sum($amount)}
     * @throws TenonException if the measure is faulty
     */
    public Totals(KeyEncoder key, String measure) {
        Schema input = key.schema();
        List<Measure> measures = new ArrayList<>();
        for (int field : key.fields()) {
            measures.add(new Measure(input.field(field).withoutLayout(), AggregateFunction.FIRST, field, -1, null));
        }
        measures.add(AggregateMapping.function(
                measure,
                input,
                (name, isKey) -> new AggregateMapping.Source(
                        name.isEmpty() ? key.fields()[0] : KeySettings.field(input, name, 0), -1)));
        this.aggregation = new Aggregation(key, true, measures);
    }

    public Schema output() {
        return aggregation.output();
    }

    public BitSet fieldsRead() {
        return aggregation.fieldsRead();
    }

    public Running start(OperatorContext context) {
        return new Running(new UnsortedGroups(aggregation, context));
    }

    /** The totals of one run. They spill as those of an {@code AGGREGATE} do. */
    public static final class Running {
        private final UnsortedGroups groups;

        private Running(UnsortedGroups groups) {
            this.groups = groups;
        }

        public void add(Batch batch) {
            groups.add(batch);
        }

        /** One step of handing over the results. The last may still be in forks when it returns {@link Step#DONE}. */
        public Step drain(Consumer<Batch> receiver) {
            return groups.drain(receiver);
        }

        public long bytesSpilled() {
            return groups.report().spilledBytes();
        }
    }
}
