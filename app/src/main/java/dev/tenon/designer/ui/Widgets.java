package dev.tenon.designer.ui;

import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes the controls of generated forms and lists. */
public final class Widgets {
    private Widgets() {}

    public static <T extends Node> T styled(T node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    /** Underscores in the text are shown, since field names have them. */
    public static Label label(String text, String... styleClasses) {
        Label label = styled(new Label(text), styleClasses);
        label.setMnemonicParsing(false);
        return label;
    }

    public static Label paragraph(String text, String... styleClasses) {
        Label label = label(text, styleClasses);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Button button(String text, Runnable action, String... styleClasses) {
        Button button = styled(new Button(text), styleClasses);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button link(String text, Runnable action) {
        return button(text, action, "link");
    }

    public static Button iconButton(Feather glyph, String name, Runnable action) {
        Button button = button("", action, "tool");
        button.setGraphic(new FontIcon(glyph));
        button.setAccessibleText(name);
        button.setTooltip(tooltip(name));
        return button;
    }

    public static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(380);
        return tooltip;
    }

    public static HBox row(Node... children) {
        return styled(new HBox(children), "row");
    }

    public static VBox column(Node... children) {
        return styled(new VBox(children), "stack");
    }

    public static Region spacer() {
        return growing(new Region());
    }

    /** Makes a child of a row take the width that is left, in equal shares with others like it. */
    public static <T extends Region> T growing(T child) {
        HBox.setHgrow(child, Priority.ALWAYS);
        child.setMinWidth(0);
        child.setPrefWidth(1);
        child.setMaxWidth(Double.MAX_VALUE);
        return child;
    }

    /** A hidden node takes no room. */
    public static void show(Node node, boolean shown) {
        // JavaFX would pass the focus of a button that hides itself to the next control, where typing replaces a text.
        if (!shown
                && node.isFocusWithin()
                && node.getScene() != null
                && node.getScene().getFocusOwner() instanceof ButtonBase) {
            node.getScene().getRoot().requestFocus();
        }
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** Shows the label only while it has something to say. */
    public static void say(Label label, String text) {
        label.setText(text);
        show(label, !text.isEmpty());
    }

    public static void state(Node node, String pseudoClass, boolean active) {
        node.pseudoClassStateChanged(PseudoClass.getPseudoClass(pseudoClass), active);
    }

    public static boolean isInside(@Nullable Object target, Node ancestor) {
        return outwardFrom(target).anyMatch(ancestor::equals);
    }

    /** An event's target and then each node around it. Empty if the target is no node. */
    public static Stream<Node> outwardFrom(@Nullable Object target) {
        return target instanceof Node start ? Stream.iterate(start, Objects::nonNull, Node::getParent) : Stream.empty();
    }

    public static void copy(String text) {
        ClipboardContent content = new ClipboardContent();
        content.putString(text);
        Clipboard.getSystemClipboard().setContent(content);
    }

    /** Runs the action once {@link PauseTransition#playFromStart} has not been called for this long. */
    public static PauseTransition delayed(int millis, Runnable action) {
        PauseTransition pause = new PauseTransition(javafx.util.Duration.millis(millis));
        pause.setOnFinished(event -> action.run());
        return pause;
    }

    /** A list cell that shows what the function makes of its item. */
    public static <T> ListCell<T> cell(Function<T, Node> view) {
        return new ListCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                setPrefWidth(0);
                setGraphic(empty || item == null ? null : view.apply(item));
                setAccessibleText(empty || item == null ? null : item.toString());
            }
        };
    }
}
