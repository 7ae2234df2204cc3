package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.data.PathTexts;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** How the paths in a graph are written. */
public final class FilePaths {
    private FilePaths() {}

    /** Relative if the file is inside the project folder or near it, so that the two can move together. */
    public static String written(Path file, Path projectFolder) {
        Path whole = file.toAbsolutePath().normalize();
        Path above = projectFolder.getParent();
        boolean near = whole.startsWith(projectFolder)
                || (above != null && above.getNameCount() > 1 && whole.startsWith(above));
        return PathTexts.of(near ? projectFolder.relativize(whole) : whole).replace(File.separatorChar, '/');
    }

    /** One file's path. For several, a glob such as {@code data/*.csv}, made of the first one's folder and ending. */
    public static Optional<String> covering(List<Path> files, Path projectFolder) {
        return files.stream()
                .findFirst()
                .map(file -> written(file, projectFolder))
                .map(path -> files.size() == 1 ? path : path.replaceFirst("[^/.]*(\\.[^/]*)?$", "*$1"));
    }

    /** The graph for another project folder, in which each path still means the same file. */
    public static Graph rebased(Graph graph, Path from, Path to) {
        if (from.equals(to)) {
            return graph;
        }
        return graph.mapNodes(node -> {
                    GraphNode changed = node;
                    for (Attribute attribute : Nodes.attributes(node)) {
                        if (attribute.kind() == Attribute.Kind.INPUT_FILE
                                || attribute.kind() == Attribute.Kind.OUTPUT_FILE) {
                            changed =
                                    new GraphNode(rebased(changed.element(), attribute.name(), from, to), node.phase());
                        }
                    }
                    return changed;
                })
                .mapGlobals(global ->
                        rebased(global, "fileURL", from, to).mapChildren(child -> rebased(child, "fileURL", from, to)));
    }

    private static Element rebased(Element element, String setting, Path from, Path to) {
        String path = element.setting(setting);
        if (path.isBlank() || path.equals("-") || path.startsWith("${")) {
            return element;
        }
        try {
            return element.with(setting, written(PathTexts.resolve(from, path), to));
        } catch (InvalidPathException notAPlainPath) {
            return element;
        }
    }
}
