package dev.tenon.builtin.compare;

import dev.tenon.builtin.join.JoinKeys;
import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.Reason;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reconciles two unsorted inputs on a key. */
public final class Compare implements Component {
    static final Attribute FIELDS = Attribute.of(
            "fields",
            "Fields to compare",
            Attribute.Kind.HASH_KEY,
            "left=right or one shared name, with ; between fields. Without it: all other fields that share a name.");

    private static final Attribute KEY = Attribute.of(
                    "joinKey",
                    "Key",
                    Attribute.Kind.HASH_KEY,
                    "The fields that say which rows belong together: left=right or one shared name, with ; between fields.")
            .required();
    private static final Attribute TOLERANCE = Attribute.of(
                    "tolerance",
                    "Tolerance",
                    Attribute.Kind.DECIMAL,
                    "Numbers that differ by no more than this count as equal, such as 0.01. It does not apply to the key.")
            .byDefault("0");
    private static final Attribute NULLS_MATCH = Attribute.flag(
                    "nullsMatch",
                    "Null keys match",
                    true,
                    "Whether a null key matches a null key. If not, each such row is only on its side.")
            .decidesRows()
            .advanced();

    private static final String DIFFERENCES = "differences";

    /** The most digits of a tolerance on either side of its point. Adding {@code 1e999999999} would never end. */
    private static final int MOST_DIGITS = 400;

    private static final Declaration DECLARATION = Declaration.of(
                    "COMPARE",
                    "Compare",
                    Declaration.Group.JOIN,
                    "Reconciles two lists on a key: the rows that are the same, those that changed, and those that only one side has. No input needs sorting, and each row pairs at most once.")
            .inputs(Port.required("left"), Port.required("right"))
            .outputs(
                    Port.required("same"),
                    Port.optional("changed"),
                    Port.optional("only in left"),
                    Port.optional("only in right"))
            .attributes(KEY, FIELDS, TOLERANCE, KeySettings.CLEANUP, NULLS_MATCH)
            .passesRows(0, Outcome.SAME.output())
            .passesRows(0, Outcome.ONLY_LEFT.output())
            .passesRows(1, Outcome.ONLY_RIGHT.output())
            .everyday()
            .words(
                    "reconcile",
                    "reconciliation",
                    "diff",
                    "differences",
                    "changes",
                    "delta",
                    "audit",
                    "tie out",
                    "old and new")
            .reports(CompareReport.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        List<Schema> inputs = binder.inputs();
        List<KeyEncoder> keys = SettingException.about(KEY, () -> {
            JoinKeys.Pairing key =
                    JoinKeys.perLookup(settings.text(KEY), inputs).get(0);
            return KeyCodec.encoders(inputs, List.of(key.master(), key.lookup()), KeySettings.cleanups(settings));
        });
        BigDecimal tolerance = tolerance(settings);
        CompareSpec spec = new CompareSpec(
                keys,
                SettingException.about(FIELDS, () -> FieldChoice.of(binder, keys, tolerance)),
                tolerance,
                settings.flag(NULLS_MATCH));
        return Binding.of(context -> new CompareOperator(spec, context))
                .output(Outcome.SAME.output(), inputs.get(0))
                .output(Outcome.CHANGED.output(), changed(inputs))
                .output(Outcome.ONLY_LEFT.output(), inputs.get(0))
                .output(Outcome.ONLY_RIGHT.output(), inputs.get(1))
                .setsAside(Outcome.ONLY_LEFT.output(), alone(keys.get(0), 1))
                .setsAside(Outcome.ONLY_RIGHT.output(), alone(keys.get(1), 0))
                .collects(0)
                .collects(1)
                .spreads(how -> how.byKey(keys));
    }

    @Override
    public String summary(Settings settings) {
        return KeyText.summary(settings.unexpanded(KEY))
                + (settings.has(TOLERANCE) ? " · ±" + settings.unexpanded(TOLERANCE) : "");
    }

    private static Reason alone(KeyEncoder key, int otherSide) {
        return (row, inputs) -> inputs.name(otherSide) + " has no row with the key " + key.describe(row, 0)
                + " that is not paired already.";
    }

    private static BigDecimal tolerance(Settings settings) {
        BigDecimal tolerance = settings.decimal(TOLERANCE).orElse(BigDecimal.ZERO);
        if (tolerance.signum() < 0) {
            throw new SettingException(TOLERANCE, tolerance + " is less than 0");
        }
        if (Math.abs((long) tolerance.scale()) > MOST_DIGITS) {
            throw new SettingException(TOLERANCE, tolerance + " has more than " + MOST_DIGITS + " digits");
        }
        return tolerance;
    }

    /** Both rows, and then {@code differences}. That name always means the same, so an input's field gives way to it. */
    private static Schema changed(List<Schema> inputs) {
        Schema both = JoinTransform.allFields(inputs);
        Set<String> taken = new HashSet<>(both.names());
        List<Field> fields = new ArrayList<>();
        for (Field field : both.fields()) {
            String name = field.name();
            if (name.equalsIgnoreCase(DIFFERENCES)) {
                do {
                    name += fields.size() < inputs.get(0).size() ? "_0" : "_1";
                } while (!taken.add(name));
            }
            fields.add(field.withName(name));
        }
        fields.add(Field.of(DIFFERENCES, FieldType.STRING));
        return Schema.of("Changed", fields);
    }
}
