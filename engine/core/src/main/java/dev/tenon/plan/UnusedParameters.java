package dev.tenon.plan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tenon.data.Names;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the parameters that were given from outside, and that the graph never uses. */
final class UnusedParameters {
    /** Larger files are data, in which no parameter is replaced. */
    private static final int LARGEST_FILE = 1 << 20;

    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(\\w+)}");

    private UnusedParameters() {}

    /** Call it when the nodes are bound, since that expands what they import. */
    static List<Problem> of(Set<String> given, Plan plan) {
        Graph graph = plan.graph();
        Project project = plan.project();
        List<PlannedNode> nodes = plan.nodes();
        Set<String> used = new TreeSet<>(project.expandedParameters());
        if (used.containsAll(given)) {
            return List.of();
        }
        // A node that is disabled, or bound only when its phase starts, has expanded nothing yet.
        Stream<Path> files = Stream.concat(
                NamedFiles.linked(graph, project).stream(),
                nodes.stream().flatMap(node -> NamedFiles.codeFiles(node, project)));
        Stream.of(settings(graph.root()), project.parameters().values().stream(), files.map(UnusedParameters::text))
                .flatMap(texts -> texts)
                .flatMap(text -> REFERENCE.matcher(text).results())
                .forEach(reference -> used.add(reference.group(1)));
        for (Scope scope : plan.expansion().otherScopes()) {
            settings(scope.graph().root())
                    .flatMap(text -> REFERENCE.matcher(text).results())
                    .map(reference -> reference.group(1))
                    .filter(scope.project()::isInherited)
                    .forEach(used::add);
        }
        return given.stream()
                .sorted()
                .filter(name -> !used.contains(name))
                .map(name -> Problem.warning(
                        graph.root().line(),
                        "",
                        "the parameter " + name + " is set, but the graph never uses it"
                                + Names.didYouMean(
                                        name,
                                        used.stream()
                                                .filter(other -> Names.areClose(other, name))
                                                .toList())))
                .toList();
    }

    private static Stream<String> settings(Element element) {
        return Stream.concat(
                element.settings().values().stream(),
                element.children().stream().flatMap(UnusedParameters::settings));
    }

    private static String text(Path file) {
        try {
            return Files.isRegularFile(file) && Files.size(file) <= LARGEST_FILE
                    ? Files.readString(file, ISO_8859_1)
                    : "";
        } catch (IOException reportedElsewhere) {
            return "";
        }
    }
}
