package dev.tenon.plan;

import dev.tenon.component.Attribute;
import dev.tenon.component.Declaration;
import dev.tenon.component.Relation;
import dev.tenon.data.Names;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the settings that nothing reads. */
final class IgnoredSettings {
    /** What every node may have, and what CloverETL's designer keeps for itself. */
    private static final Pattern OF_ANY_NODE = Pattern.compile(
            "id|type|enabled|parallelism|description|gui[A-Z]\\w*|passThrough(In|Out)putPort|allocation|xmlns(:.*)?");

    /** CloverETL's settings for speed and logging, and for what Tenon always does. They change no row. */
    private static final Set<String> HARMLESS = Set.of(
            "batchMode",
            "batchSize",
            "bufferCapacity",
            "concurrencyLimit",
            "fetchSize",
            "freeLookupTable",
            "hashTableSize",
            "makeDirs",
            "maxOpenFiles",
            "numberOfTapes",
            "OneRecordPerLine",
            "printTrashID",
            "readBuffers",
            "runSize",
            "sorterInitialCapacity",
            "tapeBuffer",
            "tmpDirs",
            "verbose");

    private static final Pattern NUMBERED = Pattern.compile("(\\D+)[1-9]\\d*");

    /** Edges and metadata may carry any attribute for other programs, so only a slip in one of these is pointed out. */
    private static final List<String> OF_EDGES_AND_METADATA = List.of(
            "metadata",
            "type",
            "length",
            "scale",
            "format",
            "locale",
            "label",
            "timeZone",
            "nullable",
            "nullValue",
            "default",
            "delimiter",
            "fieldDelimiter",
            "recordDelimiter",
            "quotedStrings",
            "quoteChar",
            "skipSourceRows",
            "eofAsDelimiter",
            "auto_filling");

    private static final Set<String> IDENTIFYING = Set.of("id", "name", "fromNode", "toNode");

    private IgnoredSettings() {}

    /** A warning for each such setting of a node, by its name. */
    static Map<String, String> of(GraphNode node, Declaration declaration) {
        Map<String, String> warnings = new LinkedHashMap<>();
        List<String> unset = declaration.attributes().stream()
                .map(Attribute::name)
                .filter(name -> node.setting(name).isBlank())
                .toList();
        node.settings().forEach((name, value) -> {
            if (!value.isEmpty() && !isHarmless(name, value) && !isRead(name, node, declaration)) {
                warnings.put(
                        name,
                        name + " is not a setting of " + declaration.type() + " and is ignored"
                                + meant(name, unset)
                                        .map(known -> "; did you mean " + known + "?")
                                        .orElse(""));
            }
        });
        return warnings;
    }

    static List<Problem> ofEdgesAndMetadata(Graph graph) {
        Stream<Element> records =
                graph.globals("Metadata").stream().flatMap(metadata -> metadata.children("Record").stream());
        return Stream.concat(
                        graph.edges().stream().map(GraphEdge::element),
                        records.flatMap(record -> Stream.concat(Stream.of(record), record.children("Field").stream())))
                .flatMap(element -> element.settings().keySet().stream()
                        .filter(name -> !OF_EDGES_AND_METADATA.contains(name) && !IDENTIFYING.contains(name))
                        .flatMap(name -> meant(name, OF_EDGES_AND_METADATA).stream()
                                .map(known -> Problem.warning(
                                        element.lineOf(name),
                                        "",
                                        name + " is not a setting of this " + element.name()
                                                + " and is ignored; did you mean " + known + "?"))))
                .toList();
    }

    private static boolean isRead(String name, GraphNode node, Declaration declaration) {
        Matcher numbered = NUMBERED.matcher(name);
        return declaration.attribute(name).isPresent()
                || (numbered.matches()
                        && declaration
                                .attribute(numbered.group(1))
                                .filter(each -> each.is(Attribute.Trait.PER_LOOKUP))
                                .isPresent())
                || isOlderFlagInUse(name, node, declaration)
                || (name.startsWith(Project.ARGUMENT) && declaration.roles().contains(Declaration.Role.SUBGRAPH))
                // A Java class in place of code is refused, with a message of its own.
                || (name.endsWith("Class")
                        && declaration.attribute(name.replace("Class", "URL")).isPresent()
                        && Stream.of("", "URL", "Source")
                                .allMatch(ending -> node.setting(name.replace("Class", ending))
                                        .isBlank()));
    }

    private static boolean isOlderFlagInUse(String name, GraphNode node, Declaration declaration) {
        return declaration.attributes().stream()
                .filter(attribute -> node.setting(attribute.name()).isBlank())
                .flatMap(attribute -> attribute.relations(Relation.OlderFlag.class).stream())
                .anyMatch(older -> older.flag().equals(name));
    }

    private static boolean isHarmless(String name, String value) {
        return OF_ANY_NODE.matcher(name).matches()
                || HARMLESS.contains(name)
                || (name.startsWith("debug") && value.equals("false"));
    }

    private static Optional<String> meant(String name, List<String> known) {
        return known.stream()
                .filter(candidate -> Math.abs(candidate.length() - name.length()) <= 2
                        && (Names.areClose(candidate, name)
                                || Arrays.equals(
                                        candidate.chars().sorted().toArray(),
                                        name.chars().sorted().toArray())))
                .findFirst();
    }
}
