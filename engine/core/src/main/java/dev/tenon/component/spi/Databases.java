package dev.tenon.component.spi;

import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;

/**
 * What the designer may ask about a graph's database connections. Cancelling a future ends its connection, and a
 * failure is a {@code TenonException} without any password.
 */
public interface Databases {
    static Databases installed() {
        return ServiceLoader.load(Databases.class, Databases.class.getClassLoader())
                .findFirst()
                .orElseThrow();
    }

    /** Logs in to the connection with this id, and gives the product's name and version. */
    CompletableFuture<String> test(Graph graph, Project project, String connection);

    /**
     * A table or view.
     *
     * @param name as a node's setting takes it
     * @param sql the name as a statement needs it
     * @param columns none if they cannot be read, or the database has very many tables
     */
    record Table(String name, String sql, List<Column> columns) {}

    record Column(String name, String sql, String type) {}

    /** The tables that this connection can see, in alphabetical order. */
    CompletableFuture<List<Table>> tables(Graph graph, Project project, String connection);
}
