package dev.tenon.designer.inspector;

import dev.tenon.data.Schema;
import dev.tenon.designer.edit.SavedFields;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Figures;
import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import java.util.function.Function;
import javafx.scene.Node;

/** Fetches the fields of a query's result, on request, and saves them with the graph. */
final class ResultFields implements Editor {
    private final ServerRequest<Schema> request;

    ResultFields(OpenGraph open, String node) {
        Document document = open.document;
        PortRef output = new PortRef(node, 0);
        request = new ServerRequest<>(
                "Fetch the result's fields",
                () -> {
                    Graph graph = SavedFields.detach(document.graph(), output);
                    Function<Graph, Project> projects = document.projects();
                    return () -> Plan.of(graph, projects.apply(graph))
                            .starting(each -> each.id().equals(node))
                            .output(output)
                            .orElseThrow();
                },
                schema -> {
                    document.edit(graph -> SavedFields.infer(graph, output, schema));
                    return Figures.count(schema.size(), "field") + " saved with the graph.";
                });
    }

    @Override
    public Node view() {
        return request;
    }

    @Override
    public void refresh() {}
}
