package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.component.Relation;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.CodeDraft;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.RowSettings;
import dev.tenon.designer.model.CodeFile;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.CodeUnit;
import dev.tenon.plan.Problem;
import java.util.List;
import java.util.Optional;

/** One attribute of one node, as an editor reads and writes it. */
record Setting(OpenGraph open, String node, Attribute attribute) {
    /** For code that is kept in a file, that is the file's text with any unsaved changes. */
    String written() {
        return draft().map(CodeDraft::text)
                .or(() -> codeFile().map(CodeFile::text))
                .or(() -> open.document.graph().node(node).map(found -> found.setting(attribute.name())))
                .orElse("");
    }

    Optional<CodeFile> codeFile() {
        return open.linked.code(node, attribute);
    }

    Optional<CodeDraft> draft() {
        return open.document.graph().node(node).flatMap(found -> CodeDraft.of(found, attribute));
    }

    /** The code as the last check compiled it, from the setting or from its file. */
    Optional<CodeUnit> compiled() {
        return open.checker
                .code(node, attribute.name())
                .or(() -> open.document
                        .graph()
                        .node(node)
                        .flatMap(found -> CodeDraft.fileFor(found, attribute))
                        .flatMap(file -> open.checker.code(node, file.name())));
    }

    private Optional<Graph> withDraft(Graph graph, String code) {
        return codeFile().map(file -> CodeDraft.edited(graph, node, attribute, file.text(), code));
    }

    /** See {@link RowSettings#valueOf}. */
    String value() {
        return open.document
                .graph()
                .node(node)
                .map(found -> RowSettings.valueOf(found, attribute))
                .orElse(attribute.defaultValue());
    }

    void set(String value) {
        open.document.edit(graph -> withDraft(graph, value).orElseGet(() -> Nodes.set(graph, node, attribute, value)));
    }

    /** Keystrokes make one undo step until the focus leaves. */
    void type(String value) {
        open.document.type(
                this,
                graph -> withDraft(graph, value)
                        .orElseGet(() -> graph.withSetting(node, attribute.name(), value.isEmpty() ? null : value)));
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
        return Nodes.inputName(open.document.graph(), new PortRef(node, port));
    }

    /** The setting that this one {@linkplain Relation.Complement is complemented by}, which the same editor writes. */
    Optional<Setting> complement() {
        return attribute.relations(Relation.Complement.class).stream()
                .findFirst()
                .flatMap(relation -> open.document
                        .graph()
                        .node(node)
                        .flatMap(Nodes::declaration)
                        .flatMap(known -> known.attribute(relation.setting())))
                .map(other -> new Setting(open, node, other));
    }

    List<Problem> problems() {
        return open.checker.problems(node).stream()
                .filter(problem -> problem.attribute().equals(attribute.name()))
                .toList();
    }

    /** The id of the setting's control. Only one node's form is shown at a time, so the name is enough. */
    String controlId() {
        return "setting-" + attribute.name();
    }
}
