package dev.tenon.component;

import dev.tenon.data.Schema;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import java.util.concurrent.CompletableFuture;

/** Asks a server for the fields of the rows that it will give a node. The designer calls it only on request. */
@FunctionalInterface
public interface FieldFetcher {
    /** Cancelling the future must end the question. A failure is a {@code TenonException} without any password. */
    CompletableFuture<Schema> fetch(Graph graph, Project project, Settings settings);
}
