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
                    String stem = name.substring(0, dot).replace('_', ' ');
                    String label =
                            stem.isEmpty() ? reader.title() : Character.toUpperCase(stem.charAt(0)) + stem.substring(1);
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
