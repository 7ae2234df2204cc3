package dev.tenon.designer.panels;

import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.Wording;
import dev.tenon.designer.model.GraphChecker;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.plan.Problem;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the check has found. A click or Enter goes to the place. */
public final class ProblemsPanel extends StackPane {
    @FXML
    private ListView<Problem> list;

    ProblemsPanel(OpenGraph open, Consumer<Problem> goTo) {
        Fxml.load(this);
        list.setCellFactory(view -> Widgets.cell(problem -> row(problem, open.document.graph())));
        Runnable go = () ->
                Optional.ofNullable(list.getSelectionModel().getSelectedItem()).ifPresent(goTo);
        list.setOnMouseClicked(event -> go.run());
        list.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                go.run();
            }
        });
        open.checker.checked.listen(() -> list.getItems().setAll(open.checker.problems()));
        list.getItems().setAll(open.checker.problems());
    }

    private static Node row(Problem problem, Graph graph) {
        FontIcon icon = GraphChecker.isUnfinished(problem)
                ? new FontIcon(Feather.EDIT_3)
                : Widgets.styled(
                        new FontIcon(problem.stopsRun() ? Feather.ALERT_CIRCLE : Feather.ALERT_TRIANGLE),
                        problem.stopsRun() ? "error" : "warning");
        Label place = Widgets.label(
                problem.node().isEmpty() ? "Line " + problem.line() : Nodes.label(graph, problem.node()),
                "strong",
                "place");
        return Widgets.row(icon, place, Widgets.growing(Widgets.label(Wording.of(problem, graph), "wrapped")));
    }
}
