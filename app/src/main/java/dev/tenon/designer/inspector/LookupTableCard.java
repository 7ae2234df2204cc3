package dev.tenon.designer.inspector;

import dev.tenon.component.KeyText;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.designer.edit.Globals;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;

/** A lookup table's fields and key, and where a simple table's rows come from. */
final class LookupTableCard extends GlobalCard {
    private record Key(List<String> fields, List<String> chosen) {}

    private final OpenGraph open;

    LookupTableCard(OpenGraph open, String id) {
        super(open.document, Globals.LOOKUP_TABLE, id);
        this.open = open;
        remarkOnLink("lookupConfig");
        Editor metadata = Controls.choice(
                "Fields",
                () -> document.graph().globals("Metadata").stream()
                        .map(Pickers::choice)
                        .toList(),
                () -> setting("metadata"),
                chosen -> set("metadata", chosen));
        metadata.view().setId(id + "-metadata");
        beside("Fields", metadata);
        Editor key =
                new RebuiltEditor<>(() -> new Key(schema().map(Schema::names).orElse(List.of()), key()), this::chips);
        add(Controls.titled("Key", key.view()), key);
        if (setting("type").isEmpty() || setting("type").equals(Globals.SIMPLE_LOOKUP)) {
            addRows();
        } else {
            remark(name -> "Its type is " + setting("type") + "; its other settings are kept as the file has them.");
        }
    }

    private void addRows() {
        CheckBox duplicates = new CheckBox();
        duplicates.setAccessibleText("Several rows per key");
        duplicates.setOnAction(event -> set("keyDuplicates", String.valueOf(duplicates.isSelected())));
        beside(
                "Several rows per key",
                Editor.of(duplicates, () -> duplicates.setSelected(Boolean.parseBoolean(setting("keyDuplicates")))));
        line("fileURL", "Rows from file", "none");
        TextArea area = new TextArea();
        area.setPrefRowCount(3);
        Editor data = text(area, "data", "Rows", "Or type the rows here");
        add(Editor.of(area, () -> {
            data.refresh();
            area.setDisable(!setting("fileURL").isBlank());
        }));
        remark(name -> "One row a line with | between fields, unless the metadata names other separators. "
                + "A Lookup table node can fill it from any reader. In code: lookup(" + name + ").get(key)");
    }

    private Optional<Schema> schema() {
        try {
            return open.checker
                    .plan()
                    .map(plan -> plan.project().schema(plan.project().expand(setting("metadata"))));
        } catch (TenonException notChosenYet) {
            return Optional.empty();
        }
    }

    private List<String> key() {
        return FieldListEditor.parts(setting("key")).stream()
                .map(FieldListEditor.Part::field)
                .toList();
    }

    /** A key field that the metadata lacks is shown too, so that it can be taken out. */
    private List<Node> chips(Key key) {
        FlowPane chips = new FlowPane(4, 4);
        Stream.concat(key.chosen().stream(), key.fields().stream()).distinct().forEach(field -> {
            ToggleButton chip = Widgets.styled(new ToggleButton(field), "chip", "outlined");
            chip.setMnemonicParsing(false);
            chip.setId(id + "-key-" + field);
            chip.setSelected(key.chosen().contains(field));
            chip.setOnAction(event -> toggle(field));
            chips.getChildren().add(chip);
        });
        return List.of(
                chips.getChildren().isEmpty()
                        ? Widgets.paragraph(
                                "Choose the fields first. Those of each connected reader are offered.",
                                "muted",
                                "small")
                        : chips);
    }

    private void toggle(String field) {
        List<String> key = new ArrayList<>(key());
        if (!key.remove(field)) {
            key.add(field);
        }
        set(
                "key",
                key.stream()
                        .map(name -> name.matches("[A-Za-z_]\\w*") ? name : KeyText.reference(name))
                        .collect(Collectors.joining(";")));
    }
}
