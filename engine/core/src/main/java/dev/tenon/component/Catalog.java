package dev.tenon.component;

import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The components on the class path. */
public final class Catalog {
    /** Every node takes it, beside its component's own attributes. */
    public static final Attribute PARALLELISM = Attribute.of(
                    "parallelism",
                    "Parallelism",
                    Attribute.Kind.INTEGER,
                    "The most cores that this node uses on each machine. On a cluster it also spreads the node, however small its input.")
            .advanced();

    private static final Catalog INSTALLED = new Catalog();

    private final List<Component> components = new ArrayList<>();
    private final Map<String, Component> byType = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private Catalog() {
        for (Component component : ServiceLoader.load(Component.class, Catalog.class.getClassLoader())) {
            components.add(component);
            byType.put(component.declaration().type(), component);
            component.declaration().aliases().keySet().forEach(alias -> byType.putIfAbsent(alias, component));
        }
    }

    public static Catalog installed() {
        return INSTALLED;
    }

    /** In the order of their service files. */
    public List<Component> components() {
        return Collections.unmodifiableList(components);
    }

    public Stream<Declaration> declarations() {
        return components.stream().map(Component::declaration);
    }

    /** The first component that has this role. */
    public Declaration withRole(Declaration.Role role) {
        return declarations()
                .filter(declaration -> declaration.roles().contains(role))
                .findFirst()
                .orElseThrow();
    }

    /** The component with this type name or alias, in any letter case. */
    public Optional<Component> find(String type) {
        return Optional.ofNullable(byType.get(type));
    }

    /** Type names and aliases. */
    public Set<String> types() {
        return Collections.unmodifiableSet(byType.keySet());
    }

    /** A node's settings, with the defaults of the alias that it uses. */
    public Settings settings(GraphNode node, Project project) {
        Map<String, String> defaults = find(node.type())
                .map(component ->
                        component.declaration().aliases().get(node.type().toUpperCase(Locale.ROOT)))
                .orElse(Map.of());
        return new Settings(node.settings(), defaults, project);
    }
}
