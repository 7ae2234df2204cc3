package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.component.KeyText;
import dev.tenon.data.Schema;
import dev.tenon.graph.Element;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Editors of a setting that names one thing: a field of an input, or something that the graph defines. */
final class Pickers {
    private Pickers() {}

    static Editor field(Setting setting, int port) {
        return picker(
                setting,
                () -> setting.input(port).map(Schema::fields).orElse(List.of()).stream()
                        .map(field -> new Attribute.Choice(
                                KeyText.reference(field.name()), field.name() + " · " + field.typeName())),
                () -> FieldListEditor.parts(setting.written()).stream()
                        .findFirst()
                        .filter(part -> !setting.written().contains("${"))
                        .map(part -> KeyText.reference(part.field()))
                        .orElse(setting.written()));
    }

    /** One of the graph's global elements with this element name, by its id. */
    static Editor global(Setting setting, String elementName) {
        return picker(
                setting,
                () -> setting.open().document.graph().globals(elementName).stream()
                        .map(Pickers::choice),
                setting::written);
    }

    static Attribute.Choice choice(Element global) {
        String id = global.setting("id");
        String name = global.setting("name");
        return new Attribute.Choice(id, name.isEmpty() || name.equals(id) ? id : name + " · " + id);
    }

    private static Editor picker(Setting setting, Supplier<Stream<Attribute.Choice>> choices, Supplier<String> value) {
        Attribute attribute = setting.attribute();
        List<Attribute.Choice> none =
                attribute.is(Attribute.Trait.REQUIRED) ? List.of() : List.of(new Attribute.Choice("", "Not set"));
        Editor editor = Controls.choice(
                attribute.label(),
                () -> Stream.concat(none.stream(), choices.get()).toList(),
                value,
                setting::set);
        editor.view().setId(setting.controlId());
        return editor;
    }
}
