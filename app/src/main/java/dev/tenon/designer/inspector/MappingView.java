package dev.tenon.designer.inspector;

import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.TransformText;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.designer.ui.Wire;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Environment;
import dev.tenon.language.FieldReference;
import dev.tenon.language.Output;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * Input fields on the left, output fields on the right, and a line for each use. Dragging an input to an output, or
 * pressing one and then the other, changes the code; the lines are always read from the code.
 */
final class MappingView extends StackPane {
    private static final double GUTTER = 56;

    private record Source(int port, String field) {}

    private record Shown(String code, List<Schema> inputs, List<Output> outputs) {}

    private final Setting setting;
    private final Supplier<Environment> environment;
    private final VBox left = Widgets.growing(new VBox());
    private final VBox right = Widgets.growing(new VBox());
    private final Pane lines = new Pane();
    private final Wire draft = new Wire("mapping-line");
    private final Map<Source, Button> inputs = new HashMap<>();
    private final Map<String, Button> outputs = new LinkedHashMap<>();
    private List<TransformText.Mapped> mappings = List.of();
    private List<Object> placed = List.of();
    private @Nullable Shown shown;
    private @Nullable Source chosen;

    MappingView(Setting setting, Supplier<Environment> environment) {
        this.setting = setting;
        this.environment = environment;
        setId("mapping");
        getStyleClass().add("mapping");
        lines.setManaged(false);
        lines.setMouseTransparent(true);
        getChildren().addAll(Widgets.styled(new HBox(GUTTER, left, right), "mapping-columns"), lines);
    }

    void refresh() {
        Environment known = environment.get();
        Shown wanted = new Shown(setting.written(), known.inputs(), known.outputs());
        if (!wanted.equals(shown)) {
            shown = wanted;
            Background.run(
                    () -> TransformText.of(wanted.code(), known),
                    text -> {
                        if (wanted.equals(shown)) {
                            show(text, known);
                        }
                    },
                    setting.open()::report);
        }
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        getChildren().stream().filter(Node::isManaged).forEach(child -> ((Parent) child).layout());
        placeLines();
    }

    private void show(TransformText text, Environment known) {
        List<Schema> schemas = known.inputs();
        List<String> before =
                outputs.keySet().stream().filter(name -> !name.isEmpty()).toList();
        String focused = getScene() == null || getScene().getFocusOwner() == null
                ? null
                : getScene().getFocusOwner().getId();
        boolean hadFocus = isFocusWithin();
        mappings = text.mappings();
        chosen = null;
        inputs.clear();
        outputs.clear();
        left.getChildren().clear();
        for (int port = 0; port < schemas.size(); port++) {
            left.getChildren().add(Widgets.label(setting.inputName(port).toUpperCase(Locale.ROOT), "section"));
            for (Field field : schemas.get(port).fields()) {
                left.getChildren().add(inputButton(new Source(port, field.name()), field));
            }
        }
        right.getChildren().setAll(Widgets.label("OUTPUT", "section"));
        boolean declared = known.outputs().stream().limit(1).anyMatch(Output.Declared.class::isInstance);
        text.outputFields(before, declared).forEach(field -> right.getChildren().add(outputRow(field)));
        Button add = Widgets.button("+ New field", () -> addField(schemas), "mapping-field");
        add.setId("output-new");
        Widgets.state(add, "unused", true);
        outputs.put("", add);
        right.getChildren().add(add);
        lines.getChildren().clear();
        if (hadFocus) {
            Stream.concat(inputs.values().stream(), outputs.values().stream())
                    .filter(button -> button.getId().equals(focused))
                    .findFirst()
                    .orElse(add)
                    .requestFocus();
        }
    }

    /** The new field takes the chosen input. With none chosen, a menu asks for one. */
    private void addField(List<Schema> schemas) {
        if (chosen != null) {
            assign(chosen, "");
            return;
        }
        ContextMenu menu = new ContextMenu();
        String blank = TransformText.freeName("field", "", outputs.keySet());
        menu.getItems()
                .add(item("Empty text, to work out in the code", () -> change(text -> text.assigned(blank, "\"\""))));
        for (int port = 0; port < schemas.size(); port++) {
            menu.getItems().add(new SeparatorMenuItem());
            for (String field : schemas.get(port).names()) {
                Source source = new Source(port, field);
                menu.getItems().add(item(setting.inputName(port) + " · " + field, () -> assign(source, "")));
            }
        }
        menu.show(outputs.get(""), Side.BOTTOM, 0, 0);
    }

    private static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    private Button inputButton(Source source, Field field) {
        Button button = fieldButton(field, () -> choose(source.equals(chosen) ? null : source));
        button.setId("input-" + source.port() + "-" + field.name());
        Widgets.state(
                button,
                "unused",
                mappings.stream()
                        .flatMap(mapped -> mapped.inputs().stream())
                        .noneMatch(used -> source.equals(new Source(used.port(), used.name()))));
        button.setOnMouseDragged(event -> {
            Button target = outputs.get(outputAt(event).orElse(null));
            outputs.values().forEach(output -> Widgets.state(output, "target", output.equals(target)));
            draft.stretch(edge(button, true), lines.sceneToLocal(event.getSceneX(), event.getSceneY()));
            if (draft.getParent() == null) {
                lines.getChildren().add(draft);
            }
        });
        button.setOnMouseReleased(event -> {
            lines.getChildren().remove(draft);
            outputs.values().forEach(output -> Widgets.state(output, "target", false));
            outputAt(event).ifPresent(output -> assign(source, output));
        });
        button.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                assign(source, "");
            }
        });
        inputs.put(source, button);
        return button;
    }

    private Node outputRow(Field field) {
        String name = field.name();
        Button button = Widgets.growing(fieldButton(
                field, () -> Optional.ofNullable(chosen).ifPresent(source -> assign(source, name))));
        Runnable remove = () -> change(text -> text.without(name));
        Button cross = Widgets.iconButton(Feather.X, "Remove " + name, remove);
        HBox row = new HBox(button, cross);
        cross.setFocusTraversable(false);
        cross.visibleProperty().bind(row.hoverProperty());
        cross.managedProperty().bind(row.hoverProperty());
        button.setId("output-" + name);
        button.setAccessibleHelp("F2 renames this field, and Delete removes it");
        button.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.DELETE) {
                remove.run();
                event.consume();
            } else if (event.getCode() == KeyCode.F2) {
                rename(row, name);
                event.consume();
            }
        });
        button.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                rename(row, name);
            }
        });
        outputs.put(name, button);
        return row;
    }

    private static Button fieldButton(Field field, Runnable action) {
        Button button = Widgets.button(field.name(), action, "mapping-field");
        button.setTooltip(Widgets.tooltip(field.name() + ": " + field.typeName()));
        return button;
    }

    private void rename(HBox row, String name) {
        List<Node> resting = List.copyOf(row.getChildren());
        OpenGraph open = setting.open();
        TextField field = Controls.committed(
                "New name",
                name,
                wanted -> open.renameField(new PortRef(setting.node(), 0), name, wanted.strip(), open::report));
        field.addEventHandler(ActionEvent.ACTION, event -> requestFocus());
        field.focusedProperty().addListener((property, before, focused) -> {
            if (!focused) {
                Platform.runLater(() -> row.getChildren().setAll(resting));
            }
        });
        row.getChildren().setAll(Widgets.growing(field));
        field.requestFocus();
        field.selectAll();
    }

    private void choose(@Nullable Source source) {
        chosen = source;
        inputs.forEach((each, button) -> Widgets.state(button, "selected", each.equals(source)));
    }

    /** An empty output name stands for a new field, named after the input. */
    private void assign(Source source, String output) {
        choose(null);
        String name = output.isEmpty() ? TransformText.freeName(source.field(), "", outputs.keySet()) : output;
        change(text -> text.assigned(name, source.port(), source.field()));
    }

    private void change(Function<TransformText, String> change) {
        String code = setting.written();
        Environment known = environment.get();
        Background.run(
                () -> change.apply(TransformText.of(code, known)),
                changed -> {
                    if (code.equals(setting.written())) {
                        setting.set(changed);
                    }
                },
                setting.open()::report);
    }

    /** The space below the last output also makes a new field. */
    private Optional<String> outputAt(MouseEvent event) {
        Point2D point = right.sceneToLocal(event.getSceneX(), event.getSceneY());
        return !right.getLayoutBounds().contains(point)
                ? Optional.empty()
                : outputs.entrySet().stream()
                        .filter(entry -> entry.getKey().isEmpty()
                                || entry.getValue()
                                                .sceneToLocal(event.getSceneX(), event.getSceneY())
                                                .getY()
                                        < entry.getValue().getHeight())
                        .map(Map.Entry::getKey)
                        .findFirst();
    }

    private void placeLines() {
        List<Object> now = List.of(mappings, getWidth(), getHeight());
        if (now.equals(placed) && !lines.getChildren().isEmpty()) {
            return;
        }
        placed = now;
        lines.getChildren().clear();
        for (TransformText.Mapped mapped : mappings) {
            for (FieldReference used : mapped.inputs()) {
                Button from = inputs.get(new Source(used.port(), used.name()));
                Button to = outputs.get(mapped.output());
                if (from != null && to != null) {
                    Wire line = new Wire("mapping-line");
                    Widgets.state(line, "computed", mapped.computed());
                    line.stretch(edge(from, true), edge(to, false));
                    lines.getChildren().add(line);
                }
            }
        }
    }

    private Point2D edge(Button button, boolean rightSide) {
        return lines.sceneToLocal(button.localToScene(rightSide ? button.getWidth() : 0, button.getHeight() / 2));
    }
}
