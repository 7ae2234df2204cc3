package dev.tenon.builtin.shape;

import dev.tenon.component.Attribute;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.text.FieldSelection;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyPart;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Keeps, orders and renames fields. It moves whole columns, and never touches a value. */
public final class Select implements Component {
    private static final Attribute DROP = Attribute.of(
            "drop",
            "Fields to drop",
            Attribute.Kind.FIELDS,
            "Instead of fields: those to leave out. All others pass, also ones that the input gains later.");
    private static final Attribute FIELDS = Attribute.of(
                    "fields",
                    "Fields",
                    Attribute.Kind.SELECTION,
                    "The fields to keep, in their new order. $price:=$\"Unit Price\" renames one.")
            .complementedBy(DROP);
    private static final Declaration DECLARATION = Declaration.of(
                    "SELECT",
                    "Select fields",
                    Declaration.Group.SHAPE,
                    "Keeps, orders and renames fields, or keeps all but some.")
            .inputs(Port.required("in"))
            .outputs(Port.required("out"))
            .attributes(FIELDS, DROP)
            .role(Declaration.Role.SELECT)
            .everyday()
            .words("rename", "columns", "choose columns", "remove columns", "drop", "keep", "reorder", "project")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Schema input = binder.input(0);
        if (settings.has(FIELDS) && settings.has(DROP)) {
            throw new SettingException(DROP, "fields is set too; name either the fields to keep or those to drop");
        }
        List<Kept> kept = settings.has(FIELDS)
                ? SettingException.about(FIELDS, () -> named(FieldSelection.parse(settings.text(FIELDS)), input))
                : allBut(KeySettings.parts(settings, DROP, input), input);
        if (kept.isEmpty()) {
            throw new SettingException(settings.has(DROP) ? DROP : FIELDS, "no field is kept");
        }
        int[] sources = kept.stream().mapToInt(Kept::source).toArray();
        return Binding.of(context -> new BatchOperator(context) {
                    @Override
                    protected void accept(Batch batch) {
                        context.emit(0, batch.project(sources));
                    }
                })
                .output(
                        0,
                        Schema.of(
                                input.name(),
                                kept.stream()
                                        .map(field -> input.field(field.source)
                                                .withName(field.name)
                                                .withoutLayout())
                                        .toList()))
                .uses((port, wanted) -> {
                    BitSet read = new BitSet();
                    wanted.apply(0).stream().forEach(field -> read.set(sources[field]));
                    return read;
                })
                .independentRows(true);
    }

    @Override
    public String summary(Settings settings) {
        return settings.has(FIELDS)
                ? KeyText.summary(settings.unexpanded(FIELDS).replaceAll(":=[^;]*", ""))
                : settings.has(DROP) ? "without " + KeyText.summary(settings.unexpanded(DROP)) : "all fields";
    }

    private record Kept(String name, int source) {}

    private static List<Kept> named(FieldSelection selection, Schema input) {
        Map<String, Kept> kept = new LinkedHashMap<>();
        for (FieldSelection.Item item : selection.items()) {
            int source = KeySettings.field(input, item.source(), 0);
            String name = item.isRenamed() ? item.name() : input.field(source).name();
            if (kept.put(name, new Kept(name, source)) != null) {
                throw new TenonException("two fields are named " + Values.quoted(name));
            }
        }
        return List.copyOf(kept.values());
    }

    private static List<Kept> allBut(List<KeyPart> dropped, Schema input) {
        Set<Integer> positions = dropped.stream().map(KeyPart::field).collect(Collectors.toSet());
        return IntStream.range(0, input.size())
                .filter(field -> !positions.contains(field))
                .mapToObj(field -> new Kept(input.field(field).name(), field))
                .toList();
    }
}
