package dev.tenon.component;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Everything about a component that does not depend on a node. The palette, the forms, validation and the reference
 * page are made from it.
 *
 * @param aliases other type names, each with the attribute defaults that it brings
 */
public record Declaration(
        String type,
        String title,
        Group group,
        String help,
        Map<String, Map<String, String>> aliases,
        List<Port> inputs,
        List<Port> outputs,
        List<Attribute> attributes) {

    /** The palette's sections, in order. */
    public enum Group {
        JOIN,
        READ,
        SHAPE,
        ROUTE,
        WRITE
    }

    public static Builder of(String type, String title, Group group, String help) {
        return new Builder(type, title, group, help);
    }

    public Optional<Attribute> attribute(String name) {
        for (Attribute attribute : attributes) {
            if (attribute.name().equals(name)) {
                return Optional.of(attribute);
            }
        }
        return Optional.empty();
    }

    /** The input with this number, labelled for it ({@code lookup 2}), or empty if there can be none. */
    public Optional<Port> input(int number) {
        return Port.at(inputs, number);
    }

    public Optional<Port> output(int number) {
        return Port.at(outputs, number);
    }

    /** Collects a declaration's parts in order. */
    public static final class Builder {
        private final String type;
        private final String title;
        private final Group group;
        private final String help;
        private final Map<String, Map<String, String>> aliases = new LinkedHashMap<>();
        private final List<Port> inputs = new ArrayList<>();
        private final List<Port> outputs = new ArrayList<>();
        private final List<Attribute> attributes = new ArrayList<>();

        private Builder(String type, String title, Group group, String help) {
            this.type = type;
            this.title = title;
            this.group = group;
            this.help = help;
        }

        public Builder alias(String name) {
            return alias(name, Map.of());
        }

        public Builder alias(String name, Map<String, String> defaults) {
            aliases.put(name, defaults);
            return this;
        }

        public Builder inputs(Port... ports) {
            inputs.addAll(List.of(ports));
            return this;
        }

        public Builder outputs(Port... ports) {
            outputs.addAll(List.of(ports));
            return this;
        }

        public Builder attributes(Attribute... more) {
            attributes.addAll(List.of(more));
            return this;
        }

        public Declaration build() {
            return new Declaration(
                    type,
                    title,
                    group,
                    help,
                    Collections.unmodifiableMap(new LinkedHashMap<>(aliases)),
                    List.copyOf(inputs),
                    List.copyOf(outputs),
                    List.copyOf(attributes));
        }
    }
}
