package dev.tenon.builtin.join.window;

import dev.tenon.builtin.join.HashJoin;
import dev.tenon.builtin.join.JoinAttributes;
import dev.tenon.builtin.join.JoinKeys;
import dev.tenon.builtin.join.match.JoinFindings;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Finding;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.ReportType;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Joins two streams on a key within a bound of event time. */
public final class WindowJoin implements Component {
    private static final Attribute MASTER_TIME = Attribute.of(
                    "masterTime",
                    "Master's time",
                    Attribute.Kind.FIELD,
                    "The master's field of event time: a date, or a long of milliseconds.")
            .required();
    private static final Attribute LOOKUP_TIME = Attribute.of(
                    "lookupTime", "Lookup's time", Attribute.Kind.LOOKUP_FIELD, "The lookup's field of event time.")
            .required();
    private static final Attribute AFTER = Attribute.of(
                    "after",
                    "Lookup later by at most",
                    Attribute.Kind.TEXT,
                    "How much later than the master a match may be, such as 90s, 15m or 3d.")
            .byDefault("0s")
            .decidesRows();
    private static final Attribute BEFORE = Attribute.of(
                    "before",
                    "Lookup earlier by at most",
                    Attribute.Kind.TEXT,
                    "How much earlier than the master a match may be.")
            .byDefault("0s")
            .decidesRows();
    private static final Attribute LAG = Attribute.of(
                    "allowedLag",
                    "Allowed lag",
                    Attribute.Kind.TEXT,
                    "How far a row may lie behind the latest of its own input. One further behind, or without a time, goes to that input's late port.")
            .byDefault("0s")
            .decidesRows();

    private static final Declaration DECLARATION = Declaration.of(
                    "WINDOW_JOIN",
                    "Window join",
                    Declaration.Group.JOIN,
                    "Joins two streams on a key where their times lie within a bound. Rows are kept only while the other stream can still match them.")
            .inputs(Port.required("master"), Port.required("lookup"))
            .outputs(
                    Port.required("joined"),
                    Port.optional("unmatched"),
                    Port.optional("late master"),
                    Port.optional("late lookup"))
            .attributes(
                    HashJoin.KEY,
                    JoinAttributes.INNER_OR_LEFT,
                    MASTER_TIME,
                    LOOKUP_TIME,
                    AFTER,
                    BEFORE,
                    LAG,
                    Transforms.PREFILLED_TRANSFORM,
                    KeySettings.CLEANUP,
                    Transforms.TRANSFORM_URL,
                    Transforms.CHARSET,
                    Transforms.ERROR_ACTIONS)
            .passesRows(0, 2)
            .passesRows(1, 3)
            .words("stream", "time", "interval", "event", "temporal")
            .reports(Report.TYPE)
            .build();

    /**
     * The node's part of the run report.
     *
     * @param mostHeld the most rows that were kept at once
     */
    public record Report(long matched, long unmatched, long lateMasters, long lateLookups, long mostHeld) {
        private static final ReportType<Report> TYPE =
                ReportType.of(Report.class).explainedBy(Report::findings);
        private static final int FIRST_LATE_OUTPUT = 2;

        private List<Finding> findings(Finding.Context node) {
            return List.of(
                    JoinFindings.masters(matched, unmatched, node),
                    late(0, lateMasters, node),
                    late(1, lateLookups, node),
                    new Finding.Count(mostHeld, "rows were held at once, at most", "", Finding.Action.NONE));
        }

        private static Finding late(int input, long rows, Finding.Context node) {
            return new Finding.Count(
                    rows,
                    "late or without a time",
                    node.inputName(input),
                    rows > 0 ? new Finding.Action.ShowRows(FIRST_LATE_OUTPUT + input) : Finding.Action.NONE);
        }
    }

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        List<KeyEncoder> keys = SettingException.about(HashJoin.KEY, () -> {
            JoinKeys.Pairing pairing = JoinKeys.perLookup(settings.text(HashJoin.KEY), binder.inputs())
                    .get(0);
            return KeyCodec.encoders(
                    binder.inputs(), List.of(pairing.master(), pairing.lookup()), KeySettings.cleanups(settings));
        });
        int masterTime = timeField(binder, MASTER_TIME, 0);
        int lookupTime = timeField(binder, LOOKUP_TIME, 1);
        boolean dates = binder.input(0).field(masterTime).type() == FieldType.DATE;
        if (dates != (binder.input(1).field(lookupTime).type() == FieldType.DATE)) {
            throw new SettingException(LOOKUP_TIME, "both times must be dates, or both numbers of milliseconds");
        }
        TimeUnit unit = dates ? TimeUnit.MICROSECONDS : TimeUnit.MILLISECONDS;
        JoinTransform transform = JoinTransform.of(binder, binder.inputs(), 0);
        WindowOperator.Job job = new WindowOperator.Job(
                List.of(
                        new WindowOperator.Input(keys.get(0), masterTime, unit.convert(settings.duration(AFTER))),
                        new WindowOperator.Input(keys.get(1), lookupTime, unit.convert(settings.duration(BEFORE)))),
                unit.convert(settings.duration(LAG)),
                JoinAttributes.types(settings, JoinAttributes.INNER_OR_LEFT, 1).get(0) == JoinSpec.Type.LEFT_OUTER,
                binder.isEndless(0) || binder.isEndless(1),
                transform);
        Binding binding = Binding.of(context -> new WindowOperator(job, context))
                .output(1, binder.input(0))
                .output(2, binder.input(0))
                .output(3, binder.input(1));
        transform.schema().ifPresent(schema -> binding.output(0, schema));
        return binding;
    }

    @Override
    public String summary(Settings settings) {
        return JoinAttributes.summary(settings, HashJoin.KEY) + " · " + settings.unexpanded(AFTER);
    }

    private static int timeField(Binder binder, Attribute attribute, int port) {
        return SettingException.about(attribute, () -> {
            String name = KeyText.parse(binder.settings().text(attribute)).stream()
                    .flatMap(List::stream)
                    .findFirst()
                    .map(item -> item.left().name())
                    .orElse("");
            int index = KeySettings.field(binder.input(port), name, port);
            Field field = binder.input(port).field(index);
            if (!Set.of(FieldType.DATE, FieldType.LONG, FieldType.INTEGER).contains(field.type())) {
                throw new TenonException(Values.quoted(field.name()) + " is a " + field.typeName()
                        + ", not a date or a number of milliseconds");
            }
            return index;
        });
    }
}
