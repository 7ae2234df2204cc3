package dev.tenon.designer.inspector;

import dev.tenon.builtin.db.Database;
import dev.tenon.builtin.db.DatabaseProbe;
import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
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
    private final Attribute query;
    private final ServerRequest<Schema> request;

    QueryFields(Setting setting) {
        this.open = setting.open();
        this.node = setting.node();
        this.query = setting.attribute();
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
            GraphNode found = graph.node(node).orElseThrow();
            Settings settings = Catalog.installed().settings(found, project);
            Attribute file = Nodes.declaration(found)
                    .flatMap(known -> known.attribute("url"))
                    .orElseThrow();
            settings.validate(Database.CONNECTION);
            return DatabaseProbe.fields(
                    Database.of(graph, project, settings.text(Database.CONNECTION)),
                    settings.has(file) ? settings.fileText(file, Transforms.CHARSET) : settings.text(query));
        };
    }
}
