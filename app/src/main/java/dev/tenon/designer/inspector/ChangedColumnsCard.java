package dev.tenon.designer.inspector;

import dev.tenon.data.Field;
import dev.tenon.designer.edit.ChangedColumns;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The part of a reader's form that says how its file's columns have changed, and mends the saved fields. */
final class ChangedColumnsCard implements Editor {
    private static final String NO_COLUMN = "nothing; leave it out";

    private final OpenGraph open;
    private final String reader;
    private final RebuiltEditor<Optional<ChangedColumns>> card;
    private Optional<ChangedColumns> change = Optional.empty();
    private @Nullable Plan compared;

    ChangedColumnsCard(OpenGraph open, String reader) {
        this.open = open;
        this.reader = reader;
        this.card = new RebuiltEditor<>(
                () -> change, found -> found.stream().map(this::card).toList());
    }

    @Override
    public Node view() {
        return card.view();
    }

    @Override
    public void refresh() {
        Plan plan = open.checker.plan().orElse(null);
        if (plan != null && !plan.equals(compared)) {
            compared = plan;
            Function<Graph, Project> projects = open.document.projects();
            Background.run(
                    () -> ChangedColumns.of(plan, projects, reader),
                    found -> {
                        if (plan.equals(compared)) {
                            change = found;
                            card.refresh();
                        }
                    },
                    open::report);
        }
        card.refresh();
    }

    private Node card(ChangedColumns columns) {
        Map<String, String> chosen = new HashMap<>(columns.standIns());
        VBox content = Widgets.column(
                Widgets.paragraph("The file's columns have changed. " + columns.describe(), "question-text"));
        for (Field field : columns.gone()) {
            List<String> candidates =
                    columns.candidatesFor(field).stream().map(Field::name).toList();
            if (!candidates.isEmpty()) {
                content.getChildren()
                        .add(Controls.beside(
                                "For " + field.name() + " use",
                                Controls.pick(
                                        "The column for " + field.name(),
                                        Stream.concat(candidates.stream(), Stream.of(NO_COLUMN))
                                                .toList(),
                                        chosen.getOrDefault(field.name(), NO_COLUMN),
                                        column -> chosen.compute(
                                                field.name(),
                                                (name, before) -> column.equals(NO_COLUMN) ? null : column))));
            }
        }
        Button mend = Widgets.button(
                "Mend the graph",
                () -> {
                    if (Set.copyOf(chosen.values()).size() < chosen.size()) {
                        open.report("A column can take the place of only one field.");
                    } else {
                        open.mend(List.of(columns), any -> chosen);
                    }
                },
                "answer");
        mend.setId("mend-columns");
        mend.setMaxWidth(Double.MAX_VALUE);
        content.getChildren().add(mend);
        return Widgets.styled(content, "card", "question", SteadyScroll.MESSAGE);
    }
}
