package dev.tenon.component.spi;

import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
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
}
