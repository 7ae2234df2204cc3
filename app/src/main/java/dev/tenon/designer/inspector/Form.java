package dev.tenon.designer.inspector;

import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Editors one below the other. */
class Form implements Editor {
    private final VBox box = new VBox(10);
    private final List<Editor> editors = new ArrayList<>();

    /** Shows a view that holds these editors' own. */
    final Form add(Node view, Editor... inside) {
        box.getChildren().add(view);
        editors.addAll(List.of(inside));
        return this;
    }

    final Form add(Editor editor) {
        return add(editor.view(), editor);
    }

    final Form beside(String title, Editor editor) {
        return add(Controls.beside(title, editor.view()), editor);
    }

    @Override
    public Node view() {
        return box;
    }

    @Override
    public void refresh() {
        editors.forEach(Editor::refresh);
    }

    @Override
    public void goTo(int line) {
        Controls.stops(box).stream().findFirst().ifPresent(Node::requestFocus);
    }
}
