package dev.tenon.plan;

import dev.tenon.data.TenonException;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Passwords;
import dev.tenon.graph.Project;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;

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
    private final Project project;

    Secrets(Graph graph, Project project) {
        this.project = project;
        project.parameters().forEach((name, value) -> collect(project.isSecure(name) ? "password" : name, value));
        graph.globals("Connection").forEach(connection -> connection.settings().forEach(this::collect));
        graph.nodes().forEach(node -> node.settings().forEach(this::collect));
    }

    public String mask(String text) {
        String masked = text;
        for (String secret : secrets) {
            masked = masked.replace(secret, MASK);
        }
        return masked;
    }

    private void collect(String name, String written) {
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
