package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.Declaration;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Readers whose files are named like parts of one table, such as {@code sales-jan.csv} and {@code sales-feb.csv}.
 *
 * @param readers their ids
 * @param glob matches their files, and those that will follow
 */
public record FileSeries(List<String> readers, String glob, String label) {
    private static final String MONTH =
            "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";

    /** The groups are a folder, a name, what stands between it and the numbers or months that end it, and an ending. */
    private static final Pattern PART = Pattern.compile(
            "(?i)(.*/)?([^/]*?\\p{L})([-_ ]++|(?=\\d))(?:(?:[qw]?\\d++|" + MONTH + ")[-_ ]*+)++(\\.[a-z.]+)");

    /** The first series among these readers. */
    public static Optional<FileSeries> among(List<GraphNode> readers) {
        Map<List<String>, List<String>> byGlob = new LinkedHashMap<>();
        for (GraphNode reader : readers) {
            Matcher name = PART.matcher(reader.setting(fileOf(reader).name()));
            if (name.matches()
                    && Nodes.attribute(reader, Attribute.Trait.STACKS_FILES).isPresent()) {
                String glob = Objects.toString(name.group(1), "") + name.group(2) + name.group(3) + "*" + name.group(4);
                byGlob.computeIfAbsent(List.of(glob, name.group(2)), any -> new ArrayList<>())
                        .add(reader.id());
            }
        }
        return byGlob.entrySet().stream()
                .filter(series -> series.getValue().size() > 1)
                .findFirst()
                .map(series -> new FileSeries(
                        series.getValue(),
                        series.getKey().get(0),
                        Readers.labelOf(series.getKey().get(1))));
    }

    /** The first reader that is still in the graph reads the glob, and the others go unless they have an edge. A graph without edges closes up. */
    public Graph stack(Graph graph) {
        GraphNode first = readers.stream()
                .flatMap(id -> graph.node(id).stream())
                .findFirst()
                .orElse(null);
        if (first == null) {
            return graph;
        }
        List<String> others = readers.stream()
                .filter(id -> !id.equals(first.id()) && graph.edgesOutOf(id).isEmpty())
                .toList();
        Graph stacked = Nodes.remove(graph, others, List.of())
                .withSetting(first.id(), "guiName", label)
                .withSetting(first.id(), fileOf(first).name(), glob)
                .withSetting(
                        first.id(),
                        Nodes.attribute(first, Attribute.Trait.STACKS_FILES)
                                .orElseThrow()
                                .name(),
                        "true");
        CanvasLayout layout = new CanvasLayout(stacked);
        return graph.edges().isEmpty() ? layout.placed(AutoLayout.of(layout)) : stacked;
    }

    private static Attribute fileOf(GraphNode reader) {
        return Nodes.declaration(reader).flatMap(Declaration::dataFile).orElseThrow();
    }
}
