package dev.tenon.designer.inspector;

import dev.tenon.designer.edit.GraphParameters;
import dev.tenon.designer.edit.TransformText;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Passwords;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** The parameters that the graph itself defines. A password is kept in memory and never saved. */
final class ParametersEditor extends Form {
    private final OpenGraph open;
    private final Document document;
    private final List<Editor> values = new ArrayList<>();

    ParametersEditor(OpenGraph open) {
        this.open = open;
        this.document = open.document;
        Editor rows = new RebuiltEditor<>(
                () -> List.of(names(), fromFiles(), GraphParameters.undefined(open.checker.problems())),
                state -> rows());
        Button add = Widgets.link("+ Add parameter", () -> define(TransformText.freeName("NAME", "", names())));
        add(Controls.titled("Parameters", rows.view(), add), rows);
    }

    @Override
    public void refresh() {
        super.refresh();
        values.forEach(Editor::refresh);
    }

    private List<String> names() {
        return List.copyOf(GraphParameters.of(document.graph()).keySet());
    }

    /** What parameter files define; it is shown, but changed in those files. */
    private Map<String, String> fromFiles() {
        Map<String, String> defined = new LinkedHashMap<>();
        open.checker.plan().ifPresent(plan -> {
            plan.project()
                    .parameters()
                    .forEach((name, value) -> defined.put(
                            name,
                            Passwords.isPasswordName(name)
                                    ? "•••"
                                    : plan.secrets().mask(value)));
            defined.keySet().removeAll(GraphParameters.of(plan.graph()).keySet());
        });
        return defined;
    }

    private List<Node> rows() {
        values.clear();
        List<Node> rows = new ArrayList<>(names().stream().map(this::row).toList());
        fromFiles()
                .forEach((name, value) -> rows.add(Widgets.row(
                        Widgets.label(name, "small"), Widgets.growing(Widgets.label(value, "muted", "small")))));
        for (String missing : GraphParameters.undefined(open.checker.problems())) {
            if (!Passwords.isPasswordName(missing)) {
                rows.add(Widgets.link("Define " + missing + ", which the graph uses", () -> define(missing)));
            }
        }
        rows.add(Widgets.paragraph(
                "Write ${NAME} in any setting. On the command line, -P NAME=VALUE wins.", "muted", "small"));
        return rows;
    }

    private void define(String name) {
        document.edit(graph -> GraphParameters.with(graph, name, ""));
    }

    private Node row(String name) {
        TextField label = Controls.committed("Parameter name", name, wanted -> {
            if (wanted.matches("[A-Za-z_]\\w*") && !names().contains(wanted)) {
                document.edit(graph -> GraphParameters.renamed(graph, name, wanted));
            } else {
                open.report("A parameter needs a name of its own, made of letters, digits and _.");
            }
        });
        Editor value = Passwords.isPasswordName(name)
                ? password(document, name)
                : Controls.text(
                        document,
                        new TextField(),
                        "Value of " + name,
                        () -> GraphParameters.of(document.graph()).getOrDefault(name, ""),
                        text -> document.type(label, graph -> GraphParameters.with(graph, name, text)));
        values.add(value);
        label.setPrefWidth(116);
        return Widgets.styled(
                Widgets.row(
                        label,
                        Widgets.growing((Region) value.view()),
                        Widgets.iconButton(
                                Feather.X,
                                "Remove " + name,
                                () -> document.edit(graph -> GraphParameters.without(graph, name)))),
                "field-row");
    }

    private static Editor password(Document document, String parameter) {
        PasswordField field = new PasswordField();
        field.setPromptText("not saved");
        return Controls.text(
                document,
                field,
                "Value of " + parameter,
                () -> document.passwords().getOrDefault(parameter, ""),
                text -> document.rememberPassword(parameter, text));
    }
}
