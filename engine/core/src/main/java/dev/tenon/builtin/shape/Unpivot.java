package dev.tenon.builtin.shape;

import dev.tenon.component.Attribute;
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
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyPart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns fields into rows. */
public final class Unpivot implements Component {
    private static final Attribute KEEP = Attribute.of(
            "keep",
            "Fields to keep",
            Attribute.Kind.FIELDS,
            "The fields that each new row repeats. All others become rows, also ones that the input gains later.");
    private static final Attribute NAME = Attribute.of(
                    "nameField",
                    "Field for the names",
                    Attribute.Kind.TEXT,
                    "The new field that says which field a row was.")
            .byDefault("name")
            .with(Attribute.Trait.NAMES_OUTPUT);
    private static final Attribute VALUE = Attribute.of(
                    "valueField", "Field for the values", Attribute.Kind.TEXT, "The new field that holds the value.")
            .byDefault("value")
            .with(Attribute.Trait.NAMES_OUTPUT);
    private static final Declaration DECLARATION = Declaration.of(
                    "UNPIVOT",
                    "Unpivot",
                    Declaration.Group.SHAPE,
                    "Gives a row for each field that is not kept, unless its value is null.")
            .inputs(Port.required("in"))
            .outputs(Port.required("out"))
            .attributes(KEEP, NAME, VALUE)
            .words("melt", "columns to rows", "transpose", "wide to long", "gather")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Schema input = binder.input(0);
        Set<Integer> keptSet = KeySettings.parts(settings, KEEP, input).stream()
                .map(KeyPart::field)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        int[] kept = keptSet.stream().mapToInt(Integer::intValue).toArray();
        int[] turned = IntStream.range(0, input.size())
                .filter(field -> !keptSet.contains(field))
                .toArray();
        List<Field> fields = new ArrayList<>(keptSet.stream()
                .map(field -> input.field(field).withoutLayout())
                .toList());
        fields.add(Field.of(newName(settings, NAME, fields), FieldType.STRING));
        Field value = valueField(
                newName(settings, VALUE, fields),
                Arrays.stream(turned).mapToObj(input::field).toList());
        fields.add(value);
        return Binding.of(context -> new UnpivotOperator(context, input, kept, turned, value))
                .output(0, Schema.of(input.name(), fields))
                .independentRows(true);
    }

    @Override
    public String summary(Settings settings) {
        return settings.has(KEEP) ? "all but " + KeyText.summary(settings.unexpanded(KEEP)) : "all fields";
    }

    /** Keeps the fields up to the last one that does not fit the input's last field, and at least the first. */
    @Override
    public Map<Attribute, String> suggestions(List<Schema> inputs) {
        List<Field> fields = inputs.get(0).fields();
        int kept = fields.size() - 1;
        while (kept > 1
                && Widening.clash(List.of(fields.get(kept - 1), fields.get(fields.size() - 1)))
                        .isEmpty()) {
            kept--;
        }
        return kept < 1
                ? Map.of()
                : Map.of(
                        KEEP,
                        FieldSelection.of(inputs.get(0).names().subList(0, kept))
                                .text());
    }

    private static String newName(Settings settings, Attribute attribute, List<Field> earlier) {
        String text = settings.text(attribute);
        String name = !text.startsWith("$")
                ? text
                : SettingException.about(attribute, () -> KeyText.parse(text)).stream()
                        .flatMap(List::stream)
                        .map(item -> item.left().name())
                        .findFirst()
                        .orElse(text);
        if (earlier.stream().map(Field::name).anyMatch(name::equals)) {
            throw new SettingException(
                    attribute, "there is a field " + Values.quoted(name) + " already; choose another name");
        }
        return name;
    }

    private static Field valueField(String name, List<Field> turned) {
        if (turned.isEmpty()) {
            throw new SettingException(KEEP, "all fields are kept, so none is left to become rows");
        }
        Widening.clash(turned).ifPresent(clash -> {
            Field first = turned.get(clash.first());
            Field second = turned.get(clash.second());
            throw new SettingException(
                    KEEP,
                    Values.quoted(first.name()) + " (" + first.typeName() + ") and " + Values.quoted(second.name())
                            + " (" + second.typeName() + ") cannot share the field " + Values.quoted(name)
                            + ". Keep one of them, or give both one type" + Widening.doubt(first, second));
        });
        return Widening.of(name, turned);
    }
}
