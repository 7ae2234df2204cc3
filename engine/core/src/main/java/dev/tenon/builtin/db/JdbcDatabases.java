package dev.tenon.builtin.db;

import dev.tenon.component.Settings;
import dev.tenon.component.spi.Databases;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Schema;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Answers the designer's questions about connections and queries. */
public final class JdbcDatabases implements Databases {
    @Override
    public CompletableFuture<String> test(Graph graph, Project project, String connection) {
        return DatabaseProbe.test(Database.of(graph, project, connection));
    }

    @Override
    public CompletableFuture<List<Table>> tables(Graph graph, Project project, String connection) {
        return DatabaseProbe.tables(Database.of(graph, project, connection));
    }

    /** The fields of the result of a node's query. */
    static CompletableFuture<Schema> queryFields(Graph graph, Project project, Settings settings) {
        settings.validate(Database.CONNECTION);
        String query = settings.has(SqlSettings.QUERY_URL)
                ? settings.fileText(SqlSettings.QUERY_URL, Transforms.CHARSET)
                : settings.text(SqlSettings.QUERY);
        return DatabaseProbe.fields(
                Database.of(graph, project, settings.text(Database.CONNECTION)),
                new IncrementalKeys(settings, query).sql());
    }
}
