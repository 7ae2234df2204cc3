package dev.tenon.designer.review;

import dev.tenon.component.Catalog;
import dev.tenon.component.Review;
import dev.tenon.component.Settings;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Saves each decision at once, in the file that the node names. A node that names none is given a new file. */
final class DecisionFile {
    private final OpenGraph open;
    private final String node;

    /** The name that was chosen for a new file. It is used only on the thread that writes. */
    private @Nullable String chosen;

    DecisionFile(OpenGraph open, String node) {
        this.open = open;
        this.node = node;
    }

    /** @param failed is called if the file stays as it was */
    void change(Review review, DoubtList.Item before, DoubtList.Item after, Runnable failed) {
        Graph graph = open.document.graph();
        Function<Graph, Project> projects = open.document.projects();
        Background.inOrder(
                () -> {
                    GraphNode own = graph.node(node).orElseThrow();
                    Project project = projects.apply(graph);
                    Settings settings = Catalog.installed().settings(own, project);
                    String name = settings.has(review.decisions()) ? "" : newName(own, project);
                    write(
                            review,
                            name.isEmpty() ? settings.path(review.decisions()) : project.resolve(name),
                            before,
                            after);
                    return name;
                },
                name -> {
                    if (!name.isEmpty() && open.document.graph().node(node).isPresent()) {
                        open.document.edit(now -> Nodes.set(now, node, review.decisions(), name));
                    }
                    open.fileChangedFor(node);
                },
                message -> {
                    open.report("The decision was not saved: " + message);
                    failed.run();
                });
    }

    private static void write(Review review, Path file, DoubtList.Item before, DoubtList.Item after) {
        Review.Doubt doubt = after.doubt();
        for (int candidate = 0; candidate < doubt.candidates().size(); candidate++) {
            if (before.about(candidate) != after.about(candidate)) {
                review.recorder()
                        .record(
                                file,
                                doubt.key(),
                                doubt.candidates().get(candidate).key(),
                                after.about(candidate));
            }
        }
    }

    private String newName(GraphNode own, Project project) {
        if (chosen == null) {
            String stem = own.label().toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "-") + "-decisions";
            chosen = IntStream.iterate(1, number -> number + 1)
                    .mapToObj(number -> stem + (number == 1 ? "" : "-" + number) + ".csv")
                    .filter(name -> Files.notExists(project.resolve(name)))
                    .findFirst()
                    .orElseThrow();
        }
        return chosen;
    }
}
