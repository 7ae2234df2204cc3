package dev.tenon.designer.chores;

import dev.tenon.component.Attribute;
import dev.tenon.component.Declaration;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.plan.Plan;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Gives a new writer a file that does not exist, and that no other node names, unless it can {@linkplain FileParts share one}. */
public final class NameFile implements Chore {
    private static final String DEFAULT_ENDING = "txt";

    @Override
    public boolean isDue(Graph graph, NodeEdit edit) {
        return edit.old() == null;
    }

    @Override
    public Optional<UnaryOperator<Graph>> prepare(Plan plan, GraphNode node) {
        Declaration declaration = Nodes.declaration(node).orElse(null);
        Attribute file = declaration == null ? null : declaration.dataFile().orElse(null);
        if (declaration == null
                || file == null
                || file.kind() != Attribute.Kind.OUTPUT_FILE
                || !node.setting(file.name()).isBlank()) {
            return Optional.of(UnaryOperator.identity());
        }
        String stem = "out/" + node.label().toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
        String ending = declaration.endings().stream().findFirst().orElse(DEFAULT_ENDING);
        String name = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> stem + (number == 1 ? "" : "-" + number) + "." + ending)
                .filter(path -> isFree(plan, path))
                .findFirst()
                .orElseThrow();
        return Optional.of(graph -> FileParts.named(
                Nodes.set(
                        graph,
                        node.id(),
                        file,
                        FileParts.fileOfNeighbour(graph, node, file).orElse(name)),
                node.id(),
                file));
    }

    private static boolean isFree(Plan plan, String path) {
        return !Files.exists(plan.project().resolve(path))
                && plan.graph().nodes().stream()
                        .noneMatch(other -> other.settings().containsValue(path));
    }
}
