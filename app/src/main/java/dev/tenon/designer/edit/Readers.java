package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Chooses the component that reads a file, by the file's ending. */
public final class Readers {
    private Readers() {}

    /** A node that reads the file and is named after it, if any component knows its ending. It is not yet in the graph. */
    public static Optional<GraphNode> nodeFor(Graph graph, Path file, Path projectFolder) {
        String name = String.valueOf(file.getFileName()).replaceFirst("(?i)\\.gz$", "");
        for (Declaration reader : all()) {
            for (String ending : reader.endings()) {
                int dot = name.length() - ending.length() - 1;
                if (name.regionMatches(true, dot, "." + ending, 0, ending.length() + 1)) {
                    String label = dot == 0 ? reader.title() : labelOf(name.substring(0, dot));
                    return Optional.of(Nodes.create(graph, reader, label)
                            .with(reader.dataFile().orElseThrow().name(), FilePaths.written(file, projectFolder)));
                }
            }
        }
        return Optional.empty();
    }

    /** The endings that some component reads, each with its dot. */
    public static List<String> endings() {
        return all().stream()
                .flatMap(reader -> reader.endings().stream())
                .distinct()
                .map(ending -> "." + ending)
                .toList();
    }

    /** @param stem a file's name without its ending; not empty */
    static String labelOf(String stem) {
        return (Character.toUpperCase(stem.charAt(0)) + stem.substring(1)).replace('_', ' ');
    }

    private static List<Declaration> all() {
        return Catalog.installed()
                .declarations()
                .filter(declaration -> declaration
                        .dataFile()
                        .filter(file -> file.kind() == Attribute.Kind.INPUT_FILE)
                        .isPresent())
                .toList();
    }
}
