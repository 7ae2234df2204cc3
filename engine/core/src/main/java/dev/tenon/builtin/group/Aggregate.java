package dev.tenon.builtin.group;

import dev.tenon.builtin.sort.ExtSort;
import dev.tenon.component.Attribute;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyEncoder;
import java.util.List;
import java.util.stream.IntStream;

/** Gives one record per group, or a running result per row. */
public final class Aggregate implements Component {
    static final Attribute SORTED = Attribute.flag(
            "sorted", "Input is sorted", false, "Streams the groups in constant memory, and fails on disorder.");
    private static final Attribute KEY = Attribute.of(
            "aggregateKey",
            "Group by",
            Attribute.Kind.FIELDS,
            "The fields that make a group. Without any, all rows are one group.");
    private static final Attribute EQUAL_NULL = Attribute.flag(
                    "equalNULL",
                    "Nulls are one group",
                    false,
                    "If not, each row with a null key is a group of its own. The designer switches it on in a new node.")
            .decidesRows()
            .with(Attribute.Trait.ON_IN_NEW_NODES);
    private static final Attribute ROLLING = Attribute.flag(
                    "rolling", "Rolling", false, "Gives a record for every row, with its group's result so far.")
            .advanced();

    private static final Declaration DECLARATION = Declaration.of(
                    "AGGREGATE",
                    "Aggregate",
                    Declaration.Group.SHAPE,
                    "Counts, sums and otherwise summarises groups of rows. Groups come out in order of first appearance.")
            .inputs(Port.required("in"))
            .outputs(Port.required("groups"))
            .attributes(KEY, AggregateMapping.ATTRIBUTE, SORTED, EQUAL_NULL, KeySettings.CLEANUP, ROLLING)
            .role(Declaration.Role.GROUP)
            .everyday()
            .words("group", "group by", "sum", "count", "average", "total", "summarize", "summarise", "statistics")
            .reports(ExtSort.Report.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        KeyEncoder key = KeySettings.encoder(binder, KEY);
        Aggregation aggregation = new Aggregation(
                key,
                settings.flag(EQUAL_NULL),
                AggregateMapping.parse(binder, binder.input(0), (name, isKey) -> source(key, name, isKey)));
        List<KeyEncoder> spreadKeys = key.parts().isEmpty() ? List.of() : List.of(key);
        Binding binding;
        if (settings.flag(ROLLING)) {
            binding = Binding.of(context -> rolling(aggregation, context)).spreads(how -> how.byKey(spreadKeys));
        } else if (settings.flag(SORTED) && !key.parts().isEmpty()) {
            binding = Binding.of(context -> sorted(aggregation, context));
        } else {
            binding = Binding.of(context -> unsorted(aggregation, context))
                    .collects(0)
                    .spreads(how -> how.byKey(spreadKeys).ignoringOrder(0, aggregation.ignoresOrder()));
        }
        return binding.output(0, aggregation.output()).uses((input, wanted) -> aggregation.fieldsRead());
    }

    @Override
    public String summary(Settings settings) {
        return settings.has(KEY) ? "by " + KeyText.summary(settings.unexpanded(KEY)) : "all rows";
    }

    private static AggregateMapping.Source source(KeyEncoder key, String name, boolean isKey) {
        int field = name.isEmpty()
                ? IntStream.of(key.fields()).findFirst().orElse(0)
                : KeySettings.field(key.schema(), name, 0);
        if (isKey && !key.fieldSet().get(field)) {
            throw new TenonException(
                    Values.quoted(name) + " is not in aggregateKey; add it there, or use a function such as first");
        }
        return new AggregateMapping.Source(field, -1);
    }

    private static Operator rolling(Aggregation aggregation, OperatorContext context) {
        Groups groups = new Groups(aggregation);
        return new BatchOperator(context) {
            @Override
            protected void accept(Batch batch) {
                context.emit(0, groups.addRolling(batch));
            }
        };
    }

    private static Operator sorted(Aggregation aggregation, OperatorContext context) {
        SortedGroups groups = new SortedGroups(aggregation);
        return new BatchOperator(context) {
            @Override
            protected void accept(Batch batch) {
                context.emit(0, groups.add(batch));
            }

            @Override
            protected Step finish() {
                context.emit(0, groups.rest());
                return Step.DONE;
            }
        };
    }

    private static Operator unsorted(Aggregation aggregation, OperatorContext context) {
        UnsortedGroups groups = new UnsortedGroups(aggregation, context);
        return new BatchOperator(context) {
            @Override
            protected void accept(Batch batch) {
                groups.add(batch);
            }

            @Override
            protected Step finish() {
                return groups.drain(batch -> context.emit(0, batch));
            }

            @Override
            public Object report() {
                return groups.report();
            }
        };
    }
}
