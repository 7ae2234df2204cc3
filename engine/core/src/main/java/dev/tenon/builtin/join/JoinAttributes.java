package dev.tenon.builtin.join;

import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Level;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The settings that the joins share. */
public final class JoinAttributes {
    /** CloverETL's older ways to give the type, read only where {@code joinType} is absent. */
    private static final Attribute LEFT_OUTER = Attribute.flag("leftOuterJoin", "", false, "");

    private static final Attribute FULL_OUTER = Attribute.flag("fullOuterJoin", "", false, "");

    /** The join type of the joins that offer no full outer join, such as those that query a database per key. */
    public static final Attribute INNER_OR_LEFT = Attribute.of(
                    "joinType",
                    "Join type",
                    Attribute.Kind.JOIN_TYPE,
                    "inner keeps masters with a match; leftOuter keeps every master.")
            .byDefault("inner")
            .choice("inner", "Inner")
            .choice("leftOuter", "Left outer")
            .decidesRows()
            .olderFlag(FULL_OUTER, "fullOuter")
            .olderFlag(LEFT_OUTER, "leftOuter");

    public static final Attribute TYPE = Attribute.of(
                    "joinType",
                    "Join type",
                    Attribute.Kind.JOIN_TYPE,
                    "inner keeps masters with a match; leftOuter every master; fullOuter also every lookup row. inner#leftOuter sets it per lookup.")
            .byDefault("inner")
            .choice("inner", "Inner")
            .choice("leftOuter", "Left outer")
            .choice("fullOuter", "Full outer")
            .decidesRows()
            .olderFlag(FULL_OUTER, "fullOuter")
            .olderFlag(LEFT_OUTER, "leftOuter");
    public static final Attribute DUPLICATES = Attribute.of(
                    "slaveDuplicates",
                    "Several matches",
                    Attribute.Kind.CHOICE,
                    "Which lookup rows to use when a master matches more than one.")
            .byDefault("true")
            .choice("true", "Use all")
            .choice("first", "Use the first")
            .choice("last", "Use the last")
            .choice("false", "No duplicates")
            .decidesRows();
    public static final Attribute NULLS_MATCH = Attribute.flag(
                    "nullsMatch", "Nulls match", false, "Whether a null key matches a null key.")
            .decidesRows()
            .advanced();
    public static final Attribute CONDITION = Attribute.of(
                    "condition",
                    "Condition",
                    Attribute.Kind.EXPRESSION,
                    "What a pair must also meet to be a match, such as $in[0].day >= $in[1].valid_from. With several lookups: condition1, condition2.")
            .with(Attribute.Trait.PER_LOOKUP)
            .advanced();
    static final Attribute LOOKUP_ORDER = Attribute.of(
                    "lookupOrder",
                    "Order of matches",
                    Attribute.Kind.SORT_KEY,
                    "Lookup fields that order a master's matches, such as since(d); the first is then the best. With several lookups: lookupOrder1, lookupOrder2.")
            .with(Attribute.Trait.PER_LOOKUP)
            .advanced();
    public static final Attribute EXPECT = Attribute.of(
                    "expect",
                    "Expect",
                    Attribute.Kind.CHOICE,
                    "manyToOne fails the run if a lookup has a key twice; oneToOne also if two masters match one lookup row.")
            .choice("manyToOne", "Many to one")
            .choice("oneToOne", "One to one")
            .advanced();
    public static final Attribute MIN_MATCH_RATE = Attribute.of(
                    "minMatchRate",
                    "Least match rate",
                    Attribute.Kind.DECIMAL,
                    "Fails the run if a smaller share of the masters match, such as 0.99.")
            .advanced();

    private JoinAttributes() {}

    /** The attributes of the hash and merge joins, after their key. */
    static Attribute[] keyed(Attribute key) {
        return new Attribute[] {
            key,
            TYPE,
            Transforms.PREFILLED_TRANSFORM,
            DUPLICATES.picksMatch("first", LOOKUP_ORDER, CONDITION),
            KeySettings.CLEANUP,
            CONDITION,
            LOOKUP_ORDER,
            NULLS_MATCH,
            EXPECT,
            MIN_MATCH_RATE,
            Transforms.TRANSFORM_URL,
            Transforms.CHARSET,
            Transforms.ERROR_ACTIONS
        };
    }

    /** The type of each lookup. */
    public static List<JoinSpec.Type> types(Settings settings, Attribute attribute, int lookups) {
        List<String> chosen = chosenTypes(settings, attribute);
        if (chosen.size() != 1 && chosen.size() != lookups) {
            throw new SettingException(
                    attribute,
                    "it has " + chosen.size() + " types for " + lookups + (lookups == 1 ? " lookup" : " lookups"));
        }
        return IntStream.range(0, lookups)
                .mapToObj(k -> switch (chosen.get(k % chosen.size())) {
                    case "leftOuter" -> JoinSpec.Type.LEFT_OUTER;
                    case "fullOuter" -> JoinSpec.Type.FULL_OUTER;
                    default -> JoinSpec.Type.INNER;
                })
                .toList();
    }

    /** Such as {@code left outer · customer_id}. */
    public static String summary(Settings settings, Attribute key) {
        String type = settings.has(TYPE)
                ? settings.unexpanded(TYPE)
                : "true".equalsIgnoreCase(settings.unexpanded(LEFT_OUTER)) ? "leftOuter" : "inner";
        String fields = KeyText.summary(settings.unexpanded(key));
        return type.toLowerCase(Locale.ROOT).replace("outer", " outer").replace("#", " / ")
                + (fields.isEmpty() ? "" : " · " + fields);
    }

    /** Checks the edges that take input rows unchanged. */
    public static void checkRowPorts(Binder binder, JoinSpec spec) {
        int unmatched = spec.ports().unmatched();
        if (binder.isConnected(unmatched)
                && spec.lookups().stream().noneMatch(lookup -> lookup.type() == JoinSpec.Type.INNER)) {
            binder.report(
                    Level.WARNING,
                    "output " + unmatched + " (unmatched) stays empty, because an outer join keeps every master");
        }
        if (binder.outputCount() > spec.ports().firstUnused() + spec.lookups().size()) {
            binder.report(
                    Level.ERROR,
                    "output " + (binder.outputCount() - 1)
                            + " is for the unused rows of a lookup that is not connected");
        }
        binder.declaredOutput(unmatched)
                .filter(declared -> !types(declared).equals(types(spec.inputs().get(0))))
                .ifPresent(declared -> binder.report(
                        Level.ERROR,
                        "output " + unmatched + " gets the unmatched masters unchanged, so its field types "
                                + types(declared) + " must equal those of input 0, "
                                + types(spec.inputs().get(0))));
    }

    private static List<FieldType> types(Schema schema) {
        return schema.fields().stream().map(Field::type).toList();
    }

    private static List<String> chosenTypes(Settings settings, Attribute attribute) {
        if (settings.has(attribute)) {
            return settings.choices(attribute);
        }
        if (settings.has(FULL_OUTER)) {
            return List.of(settings.flag(FULL_OUTER) ? "fullOuter" : "inner");
        }
        return List.of(settings.flag(LEFT_OUTER) ? "leftOuter" : "inner");
    }
}
