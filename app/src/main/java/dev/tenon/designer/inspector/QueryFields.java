package dev.tenon.designer.inspector;

import dev.tenon.component.Catalog;
import dev.tenon.component.FieldFetcher;
import dev.tenon.data.Schema;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.scene.Node;

/** Fetches the fields of a query's result, on request, and saves them with the graph. */
final class QueryFields implements Editor {
    private final OpenGraph open;
    private final String node;
    private final FieldFetcher fetcher;
    private final ServerRequest<Schema> request;

    QueryFields(OpenGraph open, String node, FieldFetcher fetcher) {
        this.open = open;
        this.node = node;
        this.fetcher = fetcher;
        request = new ServerRequest<>("Fetch result fields", this::fetch, schema -> {
            open.assistant.saveFetched(node, schema);
            return schema.fields().stream()
                    .map(field -> field.name() + " " + field.typeName())
                    .collect(Collectors.joining(", "));
        });
        request.setId("fetch-fields");
    }

    @Override
    public Node view() {
        return request;
    }

    @Override
    public void refresh() {}

    private Callable<CompletableFuture<Schema>> fetch() {
        Graph graph = open.document.graph();
        Function<Graph, Project> projects = open.document.projects();
        return () -> {
            Project project = projects.apply(graph);
            return fetcher.fetch(
                    graph,
                    project,
                    Catalog.installed().settings(graph.node(node).orElseThrow(), project));
        };
    }
}
