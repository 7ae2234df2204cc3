package dev.tenon.plan;

import dev.tenon.data.TenonException;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Passwords;
import dev.tenon.graph.Project;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** The passwords that a graph's settings hold once parameters are expanded, so that messages can be kept free of them. */
public final class Secrets {
    private static final String MASK = "****";
    /**
     * Shorter passwords are not masked. They occur in ordinary words by chance, and the gaps there would give them
     * away.
     */
    private static final int SHORTEST = 3;

    private final Set<String> secrets =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    Secrets(Graph graph, Project project, List<Scope> others) {
        collect(graph, project);
        others.forEach(scope -> collect(scope.graph(), scope.project()));
    }

    private void collect(Graph graph, Project project) {
        BiConsumer<String, String> collect = (name, value) -> collect(name, value, project);
        project.parameters()
                .forEach((name, value) -> collect.accept(project.isSecure(name) ? "password" : name, value));
        graph.globals("Connection").forEach(connection -> connection.settings().forEach(collect));
        graph.nodes().forEach(node -> node.settings().forEach(collect));
    }

    public String mask(String text) {
        String masked = text;
        for (String secret : secrets) {
            masked = masked.replace(secret, MASK);
        }
        return masked;
    }

    private void collect(String name, String written, Project project) {
        if (name.startsWith("gui") || written.indexOf('\n') >= 0) {
            return;
        }
        try {
            String value = project.expand(written);
            if (Passwords.isPasswordName(name)) {
                add(value);
            } else if (value.contains("://") || value.startsWith("jdbc:")) {
                Passwords.replaceInUrl(value, this::add);
            }
        } catch (TenonException unresolved) {
            // A value that cannot be expanded is never used; whoever needs it reports that.
        }
    }

    private String add(String secret) {
        if (secret.length() >= SHORTEST) {
            secrets.add(secret);
        }
        return secret;
    }
}
