package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.component.KeyText;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Some fields of one input, with directions for a sort, in step with their text. */
final class FieldListEditor extends Form {
    record Part(String field, boolean descending) {}

    private final Setting setting;
    private final boolean directed;

    FieldListEditor(Setting setting) {
        this.setting = setting;
        this.directed = setting.attribute().kind() == Attribute.Kind.SORT_KEY;
        TextEditor text = new TextEditor(setting);
        Editor pickers = new RebuiltEditor<>(
                () -> List.of(parts(), names()),
                state -> IntStream.range(0, parts().size()).mapToObj(this::row).toList());
        Button add = Widgets.link(
                "+ Add field",
                () -> names().stream()
                        .filter(name ->
                                parts().stream().noneMatch(part -> part.field().equals(name)))
                        .findFirst()
                        .ifPresent(name -> change(parts -> parts.add(new Part(name, false)))));
        add(
                Controls.titled(setting.attribute().label(), Widgets.column(pickers.view(), text.view()), add),
                pickers,
                text);
    }

    static Button direction(boolean descending, Runnable flip) {
        return Widgets.iconButton(
                descending ? Feather.ARROW_DOWN : Feather.ARROW_UP, descending ? "Descending" : "Ascending", flip);
    }

    private List<String> names() {
        return setting.input(Nodes.inputOf(setting.attribute()))
                .map(Schema::names)
                .orElse(List.of());
    }

    private List<Part> parts() {
        return parts(setting.written());
    }

    static List<Part> parts(String text) {
        try {
            return KeyText.parse(text).stream()
                    .flatMap(List::stream)
                    .map(item -> new Part(
                            item.left().name(), Boolean.TRUE.equals(item.left().descending())))
                    .toList();
        } catch (TenonException listedAsAProblem) {
            return List.of();
        }
    }

    private Node row(int index) {
        Part part = parts().get(index);
        HBox row = Widgets.row(Widgets.growing(Controls.pick(
                "Field " + (index + 1),
                names(),
                part.field(),
                name -> change(parts -> parts.set(index, new Part(name, part.descending()))))));
        if (directed) {
            row.getChildren()
                    .add(direction(
                            part.descending(),
                            () -> change(parts -> parts.set(index, new Part(part.field(), !part.descending())))));
        }
        row.getChildren()
                .add(Widgets.iconButton(
                        Feather.X, "Remove " + part.field(), () -> change(parts -> parts.remove(index))));
        return Widgets.styled(row, "field-row");
    }

    private void change(Consumer<List<Part>> change) {
        List<Part> parts = new ArrayList<>(parts());
        change.accept(parts);
        setting.set(parts.stream()
                .map(part -> KeyText.reference(part.field()) + (!directed ? "" : part.descending() ? "(d)" : "(a)"))
                .collect(Collectors.joining(";")));
    }
}
