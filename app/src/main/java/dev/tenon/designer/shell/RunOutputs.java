package dev.tenon.designer.shell;

import dev.tenon.component.Attribute;
import dev.tenon.component.Declaration;
import dev.tenon.designer.edit.FilePaths;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.runtime.RunResult;
import java.util.List;
import java.util.stream.Stream;

/** Names what a run has written. */
final class RunOutputs {
    private RunOutputs() {}

    /** The files, and then the databases' tables. The graph must not have been edited since the run. */
    static List<String> of(OpenGraph open, RunResult result) {
        Graph graph = open.document.graph();
        Stream<String> files =
                open.runner.written().stream().map(file -> FilePaths.written(file, open.document.folder()));
        Stream<String> tables = graph.nodes().stream()
                .filter(node -> Nodes.isIn(Declaration.Group.WRITE, node)
                        && Nodes.attribute(node, Attribute.Kind.CONNECTION).isPresent()
                        && graph.edgesInto(node.id()).stream()
                                .anyMatch(edge -> result.edges().containsKey(edge.id())))
                .map(RunOutputs::table);
        return Stream.concat(files, tables).distinct().toList();
    }

    /** A writer with a statement of its own names no table. */
    private static String table(GraphNode writer) {
        return Nodes.attribute(writer, Attribute.Kind.TABLE)
                .map(table -> writer.setting(table.name()))
                .filter(name -> !name.isBlank())
                .map(name -> "table " + name)
                .orElse("the database of " + writer.label());
    }
}
