package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.Relation;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import java.util.List;
import java.util.Optional;

/**
 * Unsaved changes to a node's file of code. They are kept in the node's own code setting, which wins over the file, so checks,
 * runs, undo and recovery treat them as any other edit. A mark tells such code from code that belongs in the graph. Saving
 * moves it to the file.
 *
 * @param base the {@linkplain #fingerprint fingerprint} of the file's text from which the changes began
 */
public record CodeDraft(String node, Attribute code, Attribute file, String text, String base) {
    private static final String MARK = "guiDraftOf_";

    /** Stands for code that was deleted, since a blank setting would let the file's code run. */
    private static final String EMPTIED = "/* emptied */";

    /** The setting that names the file whose text this code setting shows; empty if the code is the graph's own. */
    public static Optional<Attribute> fileFor(GraphNode node, Attribute code) {
        boolean ownCode = !node.setting(code.name()).isBlank()
                && node.setting(MARK + code.name()).isEmpty();
        return code.kind() != Attribute.Kind.CODE || ownCode
                ? Optional.empty()
                : Nodes.declaration(node)
                        .flatMap(known -> known.fileOf(code))
                        .filter(file -> !node.setting(file.name()).isBlank()
                                && file.relations(Relation.FileOf.class).stream()
                                        .noneMatch(Relation.FileOf::wins));
    }

    public static Optional<CodeDraft> of(GraphNode node, Attribute code) {
        String text = node.setting(code.name());
        return fileFor(node, code)
                .filter(any -> !text.isBlank())
                .map(file -> new CodeDraft(
                        node.id(), code, file, text.equals(EMPTIED) ? "" : text, node.setting(MARK + code.name())));
    }

    public static List<CodeDraft> in(GraphNode node) {
        return Nodes.attributes(node).stream()
                .flatMap(code -> of(node, code).stream())
                .toList();
    }

    public static List<CodeDraft> in(Graph graph) {
        return graph.nodes().stream().flatMap(node -> in(node).stream()).toList();
    }

    /** The graph after the user has changed the code of a file that now holds {@code onDisk}. */
    public static Graph edited(Graph graph, String node, Attribute code, String onDisk, String text) {
        String base = graph.node(node)
                .flatMap(found -> of(found, code))
                .map(CodeDraft::base)
                .orElseGet(() -> fingerprint(onDisk));
        boolean same = text.equals(onDisk);
        return graph.withSetting(node, code.name(), same ? null : text.isBlank() ? EMPTIED : text)
                .withSetting(node, MARK + code.name(), same ? null : base);
    }

    /** The graph without the names of the files that drafts stand in for, so that a run does not warn that it ignores them. */
    public static Graph runnable(Graph graph) {
        Graph result = graph;
        for (CodeDraft draft : in(graph)) {
            result = result.withSetting(draft.node, draft.file.name(), null);
        }
        return result;
    }

    public static String fingerprint(String text) {
        return Long.toHexString(NodeSignatures.hash(text));
    }

    /** The graph once the file holds this text. What the user has typed since stays a draft. */
    public Graph savedIn(Graph graph) {
        return graph.node(node)
                .flatMap(found -> of(found, code))
                .map(now -> edited(droppedFrom(graph), node, code, text, now.text))
                .orElse(graph);
    }

    public Graph droppedFrom(Graph graph) {
        return graph.withSetting(node, code.name(), null).withSetting(node, MARK + code.name(), null);
    }

    /** The graph with this text as the node's own code, in place of the file. */
    public Graph keptIn(Graph graph) {
        return graph.withSetting(node, file.name(), null).withSetting(node, MARK + code.name(), null);
    }
}
