package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Controls that show a value of the document and report only the user's own changes. */
final class Controls {
    private Controls() {}

    /** Reports every keystroke. */
    static Editor text(
            Document document, TextInputControl field, String name, Supplier<String> value, Consumer<String> typed) {
        AtomicBoolean quiet = new AtomicBoolean();
        field.setAccessibleText(name);
        field.textProperty().addListener((property, before, text) -> once(quiet, () -> typed.accept(text)));
        field.focusedProperty().addListener((property, before, focused) -> document.endTyping());
        return Editor.of(
                field,
                () -> once(quiet, () -> {
                    if (!field.getText().equals(value.get())) {
                        field.setText(value.get());
                    }
                }));
    }

    /** Reports a changed text on Enter or when the focus leaves, for values that mean nothing while half typed. */
    static TextField committed(String name, String value, Consumer<String> changed) {
        TextField field = new TextField(value);
        AtomicReference<String> known = new AtomicReference<>(value);
        Runnable commit = () -> {
            if (!field.getText().equals(known.getAndSet(field.getText()))) {
                changed.accept(field.getText());
            }
        };
        field.setAccessibleText(name);
        field.getStyleClass().add(Inspector.COMMITTED);
        field.setOnAction(event -> commit.run());
        field.focusedProperty().addListener((property, before, focused) -> commit.run());
        return field;
    }

    /** As {@link #committed(String, String, Consumer)}, for a field that stays while its value changes. */
    static Editor committed(TextField field, Supplier<String> value, Consumer<String> changed) {
        AtomicReference<String> known = new AtomicReference<>("");
        Runnable commit = () -> {
            if (!field.getText().equals(known.getAndSet(field.getText()))) {
                changed.accept(field.getText());
            }
        };
        field.getStyleClass().add(Inspector.COMMITTED);
        field.setOnAction(event -> commit.run());
        field.focusedProperty().addListener((property, before, focused) -> commit.run());
        return Editor.of(field, () -> {
            boolean typing = !field.getText().equals(known.get());
            if (!typing && !value.get().equals(known.getAndSet(value.get()))) {
                field.setText(value.get());
            }
        });
    }

    /** A value that is not among the choices, such as a parameter, is offered as it is. */
    static Editor choice(
            String name, Supplier<List<Attribute.Choice>> choices, Supplier<String> value, Consumer<String> chosen) {
        ComboBox<String> box = new ComboBox<>();
        List<Attribute.Choice> offered = new ArrayList<>();
        AtomicBoolean quiet = new AtomicBoolean();
        box.setAccessibleText(name);
        box.setMaxWidth(Double.MAX_VALUE);
        box.getSelectionModel().selectedIndexProperty().addListener((property, before, index) -> {
            if (index.intValue() >= 0 && !quiet.get()) {
                String picked = offered.get(index.intValue()).value();
                Platform.runLater(() -> chosen.accept(picked));
            }
        });
        return Editor.of(
                box,
                () -> once(quiet, () -> {
                    String current = value.get();
                    List<Attribute.Choice> now = new ArrayList<>(choices.get());
                    boolean exact =
                            now.stream().anyMatch(choice -> choice.value().equals(current));
                    Predicate<Attribute.Choice> isCurrent = choice -> exact
                            ? choice.value().equals(current)
                            : choice.value().equalsIgnoreCase(current);
                    if (now.stream().noneMatch(isCurrent)) {
                        now.add(0, new Attribute.Choice(current, current.isEmpty() ? "Choose…" : current));
                    }
                    if (!now.equals(offered)) {
                        offered.clear();
                        offered.addAll(now);
                        box.getItems()
                                .setAll(now.stream()
                                        .map(Attribute.Choice::label)
                                        .toList());
                    }
                    box.getSelectionModel()
                            .select(now.indexOf(
                                    now.stream().filter(isCurrent).findFirst().orElseThrow()));
                }));
    }

    /** A fixed choice among plain names. */
    static Region pick(String name, List<String> names, String value, Consumer<String> chosen) {
        Editor editor = choice(
                name,
                () -> names.stream()
                        .map(each -> new Attribute.Choice(each, each))
                        .toList(),
                () -> value,
                chosen);
        editor.refresh();
        return (Region) editor.view();
    }

    /** A heading that shows and hides an editor, which is made when it is first shown. */
    static Editor fold(String title, boolean open, Supplier<Editor> content) {
        VBox box = Widgets.column();
        List<Editor> made = new ArrayList<>();
        Button heading = Widgets.button(title, () -> {}, "link", "fold");
        Consumer<Boolean> show = shown -> {
            heading.setGraphic(new FontIcon(shown ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT));
            box.getChildren().retainAll(List.of(heading));
            if (shown) {
                if (made.isEmpty()) {
                    made.add(content.get());
                }
                made.get(0).refresh();
                box.getChildren().add(made.get(0).view());
            }
        };
        box.getChildren().add(heading);
        heading.setOnAction(event -> show.accept(box.getChildren().size() == 1));
        show.accept(open);
        return new Editor() {
            @Override
            public Node view() {
                return box;
            }

            @Override
            public void refresh() {
                made.forEach(Editor::refresh);
            }

            @Override
            public void goTo(int line) {
                show.accept(true);
            }
        };
    }

    /** A label above a control, with actions at its right. */
    static VBox titled(String title, Node control, Node... actions) {
        HBox heading = Widgets.row(Widgets.growing(Widgets.label(title, "form-label")));
        heading.getChildren().addAll(actions);
        return Widgets.column(heading, control);
    }

    /** A label beside a control. */
    static HBox beside(String title, Node control) {
        Label label = Widgets.growing(Widgets.label(title, "form-label"));
        label.setLabelFor(control);
        return Widgets.row(label, Widgets.styled(control, "inline-control"));
    }

    /** The controls that Tab stops at. */
    static List<Node> stops(Node node) {
        if (!node.isVisible() || node.isDisabled()) {
            return List.of();
        }
        return node.isFocusTraversable() || !(node instanceof Parent parent)
                ? (node.isFocusTraversable() ? List.of(node) : List.of())
                : parent.getChildrenUnmodifiable().stream()
                        .flatMap(child -> stops(child).stream())
                        .toList();
    }

    /** Runs the action unless one with this flag is under way, so that a listener and a refresh cannot call each other without end. */
    private static void once(AtomicBoolean inside, Runnable action) {
        if (!inside.getAndSet(true)) {
            try {
                action.run();
            } finally {
                inside.set(false);
            }
        }
    }
}
