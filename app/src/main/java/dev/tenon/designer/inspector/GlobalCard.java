package dev.tenon.designer.inspector;

import dev.tenon.designer.edit.Globals;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;

/** The form of one sequence or lookup table: its id and name, and the means to add its other settings. */
class GlobalCard extends Form {
    final Document document;
    final String id;
    private final String element;

    GlobalCard(Document document, String element, String id) {
        this.document = document;
        this.element = element;
        this.id = id;
        Widgets.styled(view(), "card");
        Button remove = Widgets.link("Remove", () -> document.edit(graph -> graph.withoutGlobal(element, id)));
        remove.setId(id + "-remove");
        add(Widgets.row(Widgets.growing(Widgets.label(id, "form-label")), remove));
        line("name", "Name", "");
    }

    final String setting(String name) {
        return Globals.setting(document.graph(), element, id, name);
    }

    final void set(String name, String value) {
        document.edit(graph -> Globals.with(graph, element, id, name, value));
    }

    final void line(String name, String title, String prompt) {
        beside(title, text(new TextField(), name, title, prompt));
    }

    final Editor text(TextInputControl field, String name, String title, String prompt) {
        return text(field, name, title, prompt, (graph, typed) -> Globals.with(graph, element, id, name, typed));
    }

    final Editor text(
            TextInputControl field, String name, String title, String prompt, BiFunction<Graph, String, Graph> change) {
        field.setId(id + "-" + name);
        field.setPromptText(prompt);
        return Controls.text(
                document,
                field,
                title,
                () -> setting(name),
                typed -> document.type(field, graph -> change.apply(graph, typed)));
    }

    /** A remark that may use what code calls this element: its name if that is a plain word, else its id. */
    final void remark(UnaryOperator<String> text) {
        Label label = Widgets.paragraph("", "muted", "small");
        add(Editor.of(
                label,
                () -> label.setText(text.apply(setting("name").matches("[A-Za-z_]\\w*") ? setting("name") : id))));
    }

    /** Says so if a linked file supplies the settings that are left empty here. */
    final void remarkOnLink(String linkSetting) {
        if (!setting(linkSetting).isEmpty()) {
            remark(name -> "What is empty here comes from " + setting(linkSetting) + ".");
        }
    }
}
