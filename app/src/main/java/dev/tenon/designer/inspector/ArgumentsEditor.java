package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Project;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.TextField;

/** The parameters of the subgraph that a node calls. An empty box shows the subgraph's own value, which then holds. */
final class ArgumentsEditor extends Form {
    private final OpenGraph open;
    private final String node;
    private final List<Editor> values = new ArrayList<>();

    ArgumentsEditor(OpenGraph open, String node) {
        this.open = open;
        this.node = node;
        add(new RebuiltEditor<>(this::defaults, this::rows));
        add(Widgets.paragraph("Double-click the node to open the subgraph.", "muted", "small"));
    }

    @Override
    public void refresh() {
        super.refresh();
        values.forEach(Editor::refresh);
    }

    /** The subgraph's parameters with their values, and then any others that the node sets, so that they can be removed. */
    private Map<String, String> defaults() {
        Map<String, String> defaults = new LinkedHashMap<>();
        open.checker
                .plan()
                .ifPresent(plan -> Optional.ofNullable(plan.subgraphs().get(node))
                        .ifPresent(subgraph -> Project.definitionsIn(subgraph.graph())
                                .forEach(parameter -> defaults.putIfAbsent(
                                        parameter.setting("name"),
                                        plan.secrets().mask(parameter.setting("value"))))));
        open.document
                .graph()
                .node(node)
                .ifPresent(call -> Project.argumentsOf(call).keySet().forEach(name -> defaults.putIfAbsent(name, "")));
        return defaults;
    }

    private List<Node> rows(Map<String, String> defaults) {
        values.clear();
        List<Node> rows = new ArrayList<>();
        defaults.forEach((name, value) -> {
            Setting setting =
                    new Setting(open, node, Attribute.of(Project.ARGUMENT + name, name, Attribute.Kind.TEXT, ""));
            TextField field = new TextField();
            field.setId(setting.controlId());
            field.setPromptText(value);
            values.add(Controls.text(open.document, field, name, setting::written, setting::type));
            rows.add(Controls.beside(name, field));
        });
        return rows;
    }
}
