package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.RowSettings;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Problem;
import java.util.List;
import java.util.Optional;

/** One attribute of one node, as an editor reads and writes it. */
record Setting(OpenGraph open, String node, Attribute attribute) {
    String written() {
        return open.document
                .graph()
                .node(node)
                .map(found -> found.setting(attribute.name()))
                .orElse("");
    }

    /** What is written, else the default of the node's type name, else the attribute's. */
    String value() {
        return !written().isEmpty()
                ? written()
                : open.document
                        .graph()
                        .node(node)
                        .map(found -> RowSettings.defaultOf(found, attribute))
                        .orElse(attribute.defaultValue());
    }

    void set(String value) {
        open.document.edit(graph -> Nodes.set(graph, node, attribute, value));
    }

    /** Keystrokes make one undo step until the focus leaves. */
    void type(String value) {
        open.document.type(this, graph -> graph.withSetting(node, attribute.name(), value.isEmpty() ? null : value));
    }

    Optional<Schema> input(int port) {
        return open.checker.input(node, port);
    }

    /** The number of lookups that the node has edges for; at least one. */
    int lookups() {
        return Math.max(
                1,
                open.document.graph().edgesInto(node).stream()
                        .mapToInt(edge -> edge.to().port())
                        .max()
                        .orElse(0));
    }

    String inputName(int port) {
        Graph graph = open.document.graph();
        return graph.edgeInto(new PortRef(node, port))
                .map(edge -> Nodes.label(graph, edge.from().node()))
                .orElse("Input " + port);
    }

    List<Problem> problems() {
        return open.checker.problems(node).stream()
                .filter(problem -> problem.attribute().equals(attribute.name()))
                .toList();
    }

    /** The node's id and the attribute's name are enough to tell the fields of a document apart. */
    String controlId() {
        return "setting-" + attribute.name();
    }
}
