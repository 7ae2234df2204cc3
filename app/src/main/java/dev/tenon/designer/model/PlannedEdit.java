package dev.tenon.designer.model;

import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import java.util.function.Consumer;
import java.util.function.Function;

/** An edit that needs a plan of the graph, and so is worked out off the UI thread. It is one undo step. */
public final class PlannedEdit {
    private PlannedEdit() {}

    /** If the user edits while the change is worked out, it is worked out again for the newer graph. */
    public static void apply(Document document, Function<Plan, Graph> change, Consumer<String> refused) {
        Function<Graph, Project> projects = document.projects();
        apply(
                document,
                graph -> change.apply(Plan.of(graph, projects.apply(graph))),
                changed -> document.edit(any -> changed),
                refused);
    }

    /** @param edit makes the edit from what was worked out, on the UI thread */
    static <T> void apply(Document document, Function<Graph, T> work, Consumer<T> edit, Consumer<String> refused) {
        Graph graph = document.graph();
        Background.run(
                () -> work.apply(graph),
                result -> {
                    if (graph.equals(document.graph())) {
                        edit.accept(result);
                    } else {
                        apply(document, work, edit, refused);
                    }
                },
                refused);
    }
}
