package dev.tenon.plan;

import dev.tenon.component.Attribute;
import dev.tenon.component.WrittenFile;
import dev.tenon.data.FileIdentity;
import dev.tenon.data.FileVersion;
import dev.tenon.data.Globs;
import dev.tenon.data.TenonException;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that the settings of a graph name. */
public final class NamedFiles {
    private static final Pattern LINK_SETTING =
            Pattern.compile("fileURL|dbConfig|seqConfig|lookupConfig|driverLibrary");
    private static final Pattern NAME_PIECE = Pattern.compile("\\$+|#+|[^$#]+");
    private static final Pattern SQLITE_URL = Pattern.compile("(?:jdbc:)?sqlite:(?://|file:)?([^?]+).*");

    private NamedFiles() {}

    /** What the graph uses this file for, under any of its names, as in {@code an input of READ}; empty if for nothing. */
    public static Optional<String> useOf(Path file, Plan plan) {
        Object identity = FileIdentity.of(file);
        Path real = FileIdentity.realName(file);
        Predicate<Path> covers =
                named -> existing(named).anyMatch(each -> FileIdentity.of(each).equals(identity));
        for (PlannedNode node : plan.nodes()) {
            if (inputs(node, plan.project()).stream().anyMatch(covers)) {
                return Optional.of("an input of " + node.id());
            }
            if (ofKind(node, Attribute.Kind.OUTPUT_FILE, plan.project())
                    .anyMatch(output -> covers.test(output) || mayBeNumbered(FileIdentity.realName(output), real))) {
                return Optional.of("the output of " + node.id());
            }
        }
        return linked(plan.graph(), plan.project()).stream().anyMatch(covers)
                        || plan.expansion().otherScopes().stream()
                                .flatMap(scope -> linked(scope.graph(), scope.project()).stream())
                                .anyMatch(covers)
                ? Optional.of("a file that the graph reads")
                : Optional.empty();
    }

    /** A writer that replaces a file which the graph reads as it was before the run. */
    public record ReplacedInput(GraphNode writer, Path file, GraphNode reader) {}

    /** Such a graph is valid, as it updates a file in place. In the designer it is more often a slip. */
    public static List<ReplacedInput> replacedInputs(Plan plan) {
        List<ReplacedInput> found = new ArrayList<>();
        for (PlannedNode writer : plan.nodes()) {
            for (WrittenFile written : writer.binding() == null
                    ? List.<WrittenFile>of()
                    : writer.bound().writtenFiles()) {
                if (!written.appends() && Files.isRegularFile(written.path())) {
                    Object identity = FileIdentity.of(written.path());
                    plan.nodes().stream()
                            .filter(reader -> !reader.readsEarlierOutput()
                                    && reader.node().phase() <= writer.node().phase())
                            .filter(reader -> inputs(reader, plan.project()).stream()
                                    .flatMap(NamedFiles::existing)
                                    .map(FileIdentity::of)
                                    .anyMatch(identity::equals))
                            .findFirst()
                            .ifPresent(reader ->
                                    found.add(new ReplacedInput(writer.node(), written.path(), reader.node())));
                }
            }
        }
        return found;
    }

    /** The files that each node reads, as they are now, by the node's id. */
    public static Map<String, List<FileVersion>> inputVersions(Plan plan) {
        return plan.nodes().stream()
                .collect(Collectors.toMap(
                        PlannedNode::id,
                        node -> inputs(node, plan.project()).stream()
                                .flatMap(NamedFiles::existing)
                                .map(FileVersion::of)
                                .toList()));
    }

    /** The files and globs that a node reads: data, code, and a SQLite database. */
    static List<Path> inputs(PlannedNode node, Project project) {
        return Stream.concat(
                        ofKind(node, Attribute.Kind.INPUT_FILE, project),
                        values(node, Attribute.Kind.CONNECTION).flatMap(url -> database(url, project)))
                .toList();
    }

    /** The files of a node's code or SQL. */
    static Stream<Path> codeFiles(PlannedNode node, Project project) {
        return values(node, Attribute.Kind.CODE)
                        .findAny()
                        .or(() -> values(node, Attribute.Kind.SQL).findAny())
                        .isPresent()
                ? ofKind(node, Attribute.Kind.INPUT_FILE, project)
                : Stream.empty();
    }

    /** The files of the graph's metadata, parameters, lookup tables, sequences and connections. */
    static List<Path> linked(Graph graph, Project project) {
        List<Path> files = new ArrayList<>();
        Deque<Element> elements = new ArrayDeque<>(graph.globals());
        while (!elements.isEmpty()) {
            Element element = elements.remove();
            elements.addAll(element.children());
            element.settings()
                    .forEach((name, value) -> (LINK_SETTING.matcher(name).matches()
                                    ? paths(value, project)
                                    : name.equals("dbURL") || name.equals("url")
                                            ? database(value, project)
                                            : Stream.<Path>empty())
                            .forEach(files::add));
        }
        return files;
    }

    /** The files of a glob as they are now, or the path itself. */
    static Stream<Path> existing(Path path) {
        try {
            return Globs.files(path).stream();
        } catch (TenonException unreadable) {
            return Stream.empty();
        }
    }

    /**
     * Whether a writer could produce this file from its file name pattern, in which $ stands for a number and # for a
     * key.
     */
    static boolean mayBeNumbered(Path output, Path file) {
        String name = String.valueOf(output.getFileName());
        return (name.contains("$") || name.contains("#"))
                && Objects.equals(output.getParent(), file.getParent())
                && String.valueOf(file.getFileName())
                        .matches(NAME_PIECE
                                .matcher(name)
                                .results()
                                .map(piece -> piece.group().startsWith("$")
                                        ? "\\d+"
                                        : piece.group().startsWith("#") ? ".*" : Pattern.quote(piece.group()))
                                .collect(Collectors.joining()));
    }

    private static Stream<Path> ofKind(PlannedNode node, Attribute.Kind kind, Project project) {
        return values(node, kind).flatMap(value -> paths(value, project));
    }

    private static Stream<String> values(PlannedNode node, Attribute.Kind kind) {
        return Stream.ofNullable(node.component())
                .flatMap(component -> component.declaration().attributes().stream())
                .filter(attribute -> attribute.kind() == kind)
                .map(attribute -> node.node().setting(attribute.name()));
    }

    /** A value may be one name, or several with semicolons between them. */
    private static Stream<Path> paths(String value, Project project) {
        String text = expanded(value, project);
        return Stream.concat(Stream.of(text), Arrays.stream(text.split(";", -1)))
                .distinct()
                .flatMap(name -> path(name, project));
    }

    private static Stream<Path> database(String url, Project project) {
        Matcher sqlite = SQLITE_URL.matcher(expanded(url, project));
        return sqlite.matches() ? path(sqlite.group(1), project) : Stream.empty();
    }

    private static Stream<Path> path(String name, Project project) {
        try {
            return name.isBlank() ? Stream.empty() : Stream.of(project.resolve(name.strip()));
        } catch (TenonException reportedElsewhere) {
            return Stream.empty();
        }
    }

    private static String expanded(String value, Project project) {
        try {
            return project.expand(value).strip();
        } catch (TenonException reportedElsewhere) {
            return "";
        }
    }
}
