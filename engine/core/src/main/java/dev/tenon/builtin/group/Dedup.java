package dev.tenon.builtin.group;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.data.key.KeyEncoder;
import java.util.List;
import java.util.Locale;

/** Keeps some rows of each key. */
public final class Dedup implements Component {
    private static final Attribute KEY = Attribute.of(
            "dedupKey",
            "Key",
            Attribute.Kind.FIELDS,
            "The fields that make rows duplicates. Without any, all rows are one group.");
    private static final Attribute KEEP = Attribute.of(
                    "keep", "Keep", Attribute.Kind.CHOICE, "Which rows of each key go to output 0.")
            .byDefault("first")
            .choice("first", "First")
            .choice("last", "Last")
            .choice("unique", "Only keys that occur once")
            .decidesRows();
    private static final Attribute COUNT = Attribute.of(
                    "noDupRecord", "Rows per key", Attribute.Kind.INTEGER, "How many first or last rows to keep.")
            .byDefault("1")
            .advanced();
    private static final Attribute EQUAL_NULL = Attribute.flag(
                    "equalNULL", "Nulls are equal", true, "If not, a row with a null key is never a duplicate.")
            .decidesRows();

    private static final Declaration DECLARATION = Declaration.of(
                    "DEDUP",
                    "Remove duplicates",
                    Declaration.Group.SHAPE,
                    "Keeps the first, the last or the only row of each key, in input order. The other rows go to output 1.")
            .inputs(Port.required("in"))
            .outputs(Port.required("kept"), Port.optional("duplicates"))
            .attributes(KEY, KEEP, Aggregate.SORTED, COUNT, EQUAL_NULL, KeySettings.CLEANUP)
            .words("unique", "distinct", "deduplicate", "first", "last", "top")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        KeyEncoder key = KeySettings.encoder(binder, KEY);
        String keep = settings.choice(KEEP);
        DedupOperator.Rule rule = new DedupOperator.Rule(
                key,
                settings.flag(EQUAL_NULL),
                DedupOperator.Keep.valueOf(keep.toUpperCase(Locale.ROOT)),
                keep.equals("unique") ? 1 : settings.number(COUNT, 1, 1),
                settings.flag(Aggregate.SORTED) || key.parts().isEmpty());
        Binding binding = Binding.of(context -> new DedupOperator(rule, context))
                .outputs(2, binder.input(0))
                .passesRows(2, key.fieldSet())
                .setsAside(
                        1,
                        (row, inputs) -> key.parts().isEmpty()
                                ? "With no key, all rows count as duplicates of each other."
                                : "Another row has the same key, " + key.describe(row, 0) + ".")
                .validOnPartialInput(keep.equals("first"));
        return rule.sorted() ? binding : binding.collects(0).spreads(how -> how.byKey(List.of(key)));
    }

    @Override
    public String summary(Settings settings) {
        return settings.unexpanded(KEEP) + (settings.has(KEY) ? " · " + KeyText.summary(settings.unexpanded(KEY)) : "");
    }
}
