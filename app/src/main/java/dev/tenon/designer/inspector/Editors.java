package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.component.Relation;
import dev.tenon.designer.edit.FilePaths;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Control;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** Chooses the editor for each kind of attribute, and makes the simple ones. */
final class Editors {
    private static final List<String> CHARSETS = List.of(
            "UTF-8",
            "windows-1252",
            "ISO-8859-1",
            "ISO-8859-2",
            "windows-1250",
            "windows-1251",
            "UTF-16",
            "Shift_JIS",
            "GBK");

    private Editors() {}

    static Editor of(Setting setting, Dialogs dialogs) {
        Attribute attribute = setting.attribute();
        return switch (attribute.kind()) {
            case INTEGER, DECIMAL, ESCAPED_TEXT -> beside(setting, text(setting));
            case TEXT, TABLE -> titled(setting, text(setting));
            case BOOLEAN -> flag(setting);
            case CHOICE ->
                attribute.relations(Relation.PicksMatch.class).isEmpty()
                        ? beside(setting, choice(setting, attribute.choices()))
                        : new MatchesEditor(setting);
            case CHARSET ->
                beside(
                        setting,
                        choice(
                                setting,
                                CHARSETS.stream()
                                        .map(name -> new Attribute.Choice(name, name))
                                        .toList()));
            case FLAGS -> flags(setting);
            case INPUT_FILE, OUTPUT_FILE -> file(setting, dialogs);
            case JOIN_TYPE -> new JoinTypeEditor(setting);
            case HASH_KEY, MERGE_KEY -> new KeyEditor(setting);
            case FIELDS, SORT_KEY -> new FieldListEditor(setting);
            case FIELD -> beside(setting, Pickers.field(setting, 0));
            case LOOKUP_FIELD -> beside(setting, Pickers.field(setting, 1));
            case METADATA -> beside(setting, Pickers.global(setting, "Metadata"));
            case LOOKUP_TABLE -> beside(setting, Pickers.global(setting, "LookupTable"));
            case MAPPING -> new MeasuresEditor(setting);
            case MEASURE -> new MeasureEditor(setting);
            case SELECTION -> new SelectionEditor(setting);
            case FORMULAS -> new FormulasEditor(setting);
            case STACKING -> new StackingEditor(setting);
            case EXPRESSION -> new ConditionsEditor(setting);
            case SQL -> sql(setting);
            case CODE -> new TransformEditor(setting);
            case CONNECTION -> new ConnectionChoice(setting);
        };
    }

    private static Editor sql(Setting setting) {
        TextEditor text = new TextEditor(setting);
        return new Form().add(Controls.titled(setting.attribute().label(), text.view(), text.wrapButton()), text);
    }

    private static Editor text(Setting setting) {
        TextField field = new TextField();
        field.setId(setting.controlId());
        field.setPromptText(meaningOfBlank(setting.attribute()));
        return Controls.text(
                setting.open().document, field, setting.attribute().label(), setting::written, setting::type);
    }

    /** What is in effect while the box is empty: the default, or what the help says. */
    static String meaningOfBlank(Attribute attribute) {
        Matcher help = Pattern.compile("Without it[,:] (.*)\\.$").matcher(attribute.help());
        return attribute.defaultValue().isEmpty() && help.find() ? help.group(1) : attribute.defaultValue();
    }

    private static Editor choice(Setting setting, List<Attribute.Choice> choices) {
        Attribute attribute = setting.attribute();
        List<Attribute.Choice> offered = new ArrayList<>(choices);
        if (attribute.defaultValue().isEmpty() && !attribute.is(Attribute.Trait.REQUIRED)) {
            offered.add(0, new Attribute.Choice("", "Not set"));
        }
        Editor editor = Controls.choice(attribute.label(), () -> offered, setting::value, setting::set);
        editor.view().setId(setting.controlId());
        return editor;
    }

    private static Editor flag(Setting setting) {
        CheckBox box = new CheckBox();
        box.setId(setting.controlId());
        box.setAccessibleText(setting.attribute().label());
        box.setOnAction(event -> setting.set(String.valueOf(box.isSelected())));
        return beside(setting, Editor.of(box, () -> box.setSelected(Boolean.parseBoolean(setting.value()))));
    }

    private static Editor flags(Setting setting) {
        FlowPane chips = new FlowPane(4, 4);
        Map<String, ToggleButton> buttons = new LinkedHashMap<>();
        for (Attribute.Choice choice : setting.attribute().choices()) {
            ToggleButton chip = Widgets.styled(new ToggleButton(choice.label()), "chip", "outlined");
            chip.setOnAction(event -> setting.set(buttons.entrySet().stream()
                    .filter(entry -> entry.getValue().isSelected())
                    .map(Map.Entry::getKey)
                    .collect(Collectors.joining(";"))));
            buttons.put(choice.value(), chip);
            chips.getChildren().add(chip);
        }
        return titled(
                setting,
                Editor.of(
                        chips,
                        () -> buttons.forEach((value, chip) ->
                                chip.setSelected(Arrays.stream(setting.value().split(";"))
                                        .map(String::strip)
                                        .anyMatch(value::equalsIgnoreCase)))));
    }

    private static Editor file(Setting setting, Dialogs dialogs) {
        Document document = setting.open().document;
        Editor path = text(setting);
        Button browse = Widgets.iconButton(Feather.FOLDER, "Choose the file", () -> {
            Optional<String> chosen = setting.attribute().kind() == Attribute.Kind.INPUT_FILE
                    ? FilePaths.covering(
                            dialogs.chooseFiles("Choose the files to read", document.folder()), document.folder())
                    : dialogs.chooseTarget(
                                    "Choose the file to write",
                                    document.folder().resolve(setting.written().replaceAll(".*/|[^\\w. -]", "")))
                            .map(file -> FilePaths.written(file, document.folder()));
            chosen.ifPresent(setting::set);
        });
        Tooltip whole = Widgets.tooltip("");
        ((Control) path.view()).setTooltip(whole);
        return titled(setting, Editor.of(Widgets.row(Widgets.growing((Region) path.view()), browse), () -> {
            path.refresh();
            whole.setText("A relative path starts at " + document.folder());
        }));
    }

    private static Editor beside(Setting setting, Editor editor) {
        return new Form().beside(setting.attribute().label(), editor);
    }

    private static Editor titled(Setting setting, Editor editor) {
        return new Form().add(Controls.titled(setting.attribute().label(), editor.view()), editor);
    }
}
