package dev.tenon.designer.model;

import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What decides a document's rows from outside its graph.
 *
 * @param parameterFile the one that is chosen for its project
 * @param unsaved the subgraphs that it calls and that have unsaved changes in the window
 * @param call the node through which a subgraph was opened
 */
record Surroundings(
        @Nullable Path parameterFile,
        Map<Path, Graph> unsaved,
        @Nullable Call call) {
    static final Surroundings NONE = new Surroundings(null, Map.of(), null);

    /** @param signature changes with the rows and the parameters that the subgraph gets from this node */
    record Call(
            Graph graph,
            String node,
            String signature,
            Path folder,
            Map<String, String> passwords,
            Surroundings surroundings) {}

    /** Reads files, so call it off the UI thread. */
    Project project(Graph graph, Path folder, Map<String, String> passwords) {
        if (call == null) {
            return Project.of(
                    graph, folder, passwords, Stream.ofNullable(parameterFile).toList(), unsaved);
        }
        return call.surroundings
                .project(call.graph, call.folder, call.passwords)
                .inside(call.graph, call.graph.node(call.node).orElseThrow(), graph);
    }

    /** The part of every node's signature that comes from here. */
    String signature() {
        return call != null ? call.node + call.signature : Objects.toString(parameterFile, "");
    }
}
