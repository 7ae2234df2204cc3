package dev.tenon.component;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything about a component that does not depend on a node. The palette, the forms, validation and the reference
 * page are made from it.
 *
 * @param aliases other type names, each with the attribute defaults that it brings
 * @param words what users may search for, beside the title
 * @param everyday whether most jobs need it, so that the palette leads with it
 * @param endings those of the files that {@link #dataFile} names, in lower case and without the dot
 * @param inputByOutput for outputs that give the rows of one input unchanged, that input
 * @param reports the records that its operators report
 * @param fieldFetcher null if no server has to be asked for fields
 */
public record Declaration(
        String type,
        String title,
        Group group,
        String help,
        Map<String, Map<String, String>> aliases,
        List<Port> inputs,
        List<Port> outputs,
        List<Attribute> attributes,
        List<String> words,
        boolean everyday,
        List<String> endings,
        Set<Role> roles,
        Map<Integer, Integer> inputByOutput,
        List<ReportType<?>> reports,
        @Nullable FieldFetcher fieldFetcher) {

    /** The palette's sections, in order. */
    public enum Group {
        JOIN,
        READ,
        SHAPE,
        ROUTE,
        WRITE
    }

    /** A job for which the designer adds a node of this component by itself. */
    public enum Role {
        /** Sends its input to every output, for an output that is connected twice. */
        COPY,
        /** Sorts its whole input by its {@link Attribute.Kind#SORT_KEY}, for a join that needs sorted inputs. */
        SORT,
        /** Joins by likeness on its first {@link Attribute.Kind#HASH_KEY}, for the typos that an exact join has missed. */
        FUZZY,
        /** Keeps and renames fields by its {@link Attribute.Kind#SELECTION}, for a column's menu. So are the next three. */
        SELECT,
        /** Computes fields by its {@link Attribute.Kind#FORMULAS}. */
        FORMULA,
        /** Passes the rows that meet its {@link Attribute.Kind#EXPRESSION}. */
        FILTER,
        /** Groups by its {@link Attribute.Kind#FIELDS}, and gives what its {@link Attribute.Kind#MAPPING} says. */
        GROUP,
        /** Stands for the nodes of the graph in its {@link Attribute.Kind#INPUT_FILE}. */
        SUBGRAPH,
        /** Inside a subgraph, gives the rows of the calling node's inputs. */
        SUBGRAPH_INPUT,
        /** Inside a subgraph, takes the rows for the calling node's outputs. */
        SUBGRAPH_OUTPUT
    }

    /** A declaration of only ports and settings. {@link #of} can declare the rest. */
    public Declaration(
            String type,
            String title,
            Group group,
            String help,
            Map<String, Map<String, String>> aliases,
            List<Port> inputs,
            List<Port> outputs,
            List<Attribute> attributes) {
        this(
                type,
                title,
                group,
                help,
                aliases,
                inputs,
                outputs,
                attributes,
                List.of(),
                false,
                List.of(),
                Set.of(),
                Map.of(),
                List.of(),
                null);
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

    public Optional<Attribute> firstOfKind(Attribute.Kind kind) {
        return attributes.stream().filter(attribute -> attribute.kind() == kind).findFirst();
    }

    public Optional<Attribute> firstWith(Attribute.Trait trait) {
        return attributes.stream().filter(attribute -> attribute.is(trait)).findFirst();
    }

    /** The first setting that names a file of rows, to read or to write. */
    public Optional<Attribute> dataFile() {
        return attributes.stream()
                .filter(attribute ->
                        attribute.kind() == Attribute.Kind.INPUT_FILE || attribute.kind() == Attribute.Kind.OUTPUT_FILE)
                .filter(attribute -> !attribute.isFileOfText() && !attribute.is(Attribute.Trait.KEEPS_STATE))
                .findFirst();
    }

    /** The setting that names a file with this one's text. */
    public Optional<Attribute> fileOf(Attribute text) {
        return attributes.stream()
                .filter(file -> file.relations(Relation.FileOf.class).stream()
                        .anyMatch(relation -> relation.setting().equals(text.name())))
                .findFirst();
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

        private final List<String> words = new ArrayList<>();
        private final List<String> endings = new ArrayList<>();
        private final Set<Role> roles = new HashSet<>();
        private final Map<Integer, Integer> inputByOutput = new HashMap<>();
        private final List<ReportType<?>> reports = new ArrayList<>();
        private boolean everyday;
        private @Nullable FieldFetcher fieldFetcher;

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

        /** Words and phrases that find the component in the palette and the finder, such as {@code vlookup}. */
        public Builder words(String... more) {
            words.addAll(List.of(more));
            return this;
        }

        /**
         * The endings of its files, such as {@code csv}. A file that is dropped on the canvas gets the first reader that
         * knows its ending, and a new writer gets a file with its first ending.
         */
        public Builder endings(String... more) {
            for (String ending : more) {
                endings.add(ending.toLowerCase(Locale.ROOT).replaceFirst("^\\.", ""));
            }
            return this;
        }

        /** Lists the component in the palette's first section. */
        public Builder everyday() {
            everyday = true;
            return this;
        }

        public Builder role(Role role) {
            roles.add(role);
            return this;
        }

        /**
         * Says that an output gives rows of this input unchanged, so that the designer renames a field along with them.
         * In a join that never says so, output n + 1 has the rows of input n. A field elsewhere comes from the first input that has it.
         */
        public Builder passesRows(int input, int output) {
            inputByOutput.put(output, input);
            return this;
        }

        /** Call it once for each record that the component's operators may report. */
        public Builder reports(ReportType<?> report) {
            reports.add(report);
            return this;
        }

        /** Gives the node's form a button that fetches and saves the fields of a reader's rows, or of a join's lookup. */
        public Builder fetchesFields(FieldFetcher fetcher) {
            fieldFetcher = fetcher;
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
                    List.copyOf(attributes),
                    List.copyOf(words),
                    everyday,
                    List.copyOf(endings),
                    Set.copyOf(roles),
                    Map.copyOf(inputByOutput),
                    List.copyOf(reports),
                    fieldFetcher);
        }
    }
}
