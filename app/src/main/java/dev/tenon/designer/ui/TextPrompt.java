package dev.tenon.designer.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import javafx.stage.Window;

/** A small form that floats at a point and asks for a few texts. Enter confirms, and Esc or a click elsewhere cancels. */
public final class TextPrompt {

    /** @param text what the box starts with */
    public record Entry(String label, String text) {}

    private TextPrompt() {}

    /** @param confirmed gets the texts in the order of the entries */
    public static void show(
            Window owner, Point2D screenPoint, String action, List<Entry> entries, Consumer<List<String>> confirmed) {
        Popup popup = new Popup();
        VBox form = Widgets.styled(Widgets.column(), "floating", "text-prompt");
        List<TextField> boxes = new ArrayList<>();
        Runnable confirm = () -> {
            popup.hide();
            confirmed.accept(boxes.stream().map(TextField::getText).toList());
        };
        for (Entry entry : entries) {
            TextField box = new TextField(entry.text);
            box.setAccessibleText(entry.label);
            box.setOnAction(event -> confirm.run());
            boxes.add(box);
            form.getChildren().addAll(Widgets.label(entry.label, "form-label"), box);
        }
        form.getChildren()
                .add(Widgets.row(
                        Widgets.spacer(),
                        Widgets.button("Cancel", popup::hide),
                        Widgets.button(action, confirm, "accent")));
        popup.getContent().add(form);
        popup.setAutoHide(true);
        popup.show(owner, screenPoint.getX(), screenPoint.getY());
        boxes.get(0).requestFocus();
        boxes.get(0).selectAll();
    }
}
