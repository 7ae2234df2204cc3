package dev.tenon.designer.shell;

import dev.tenon.component.Losses;
import dev.tenon.designer.edit.Wording;
import dev.tenon.designer.model.GraphChecker;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Runner;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.plan.Problem;
import dev.tenon.runtime.RunResult;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** One line on the graph in front: what is running, or how the last run ended. */
public final class StatusBar extends HBox {
    @FXML
    private Label status;

    @FXML
    private Label size;

    StatusBar() {
        Fxml.load(this);
        status.setMnemonicParsing(false);
        status.setOnMouseEntered(event -> status.setTooltip(Widgets.tooltip(status.getText())));
    }

    void show(OpenGraph open) {
        Runner runner = open.runner;
        RunResult result = runner.result().filter(any -> runner.isFresh()).orElse(null);
        long errors = open.checker.problems().stream().filter(Problem::stopsRun).count();
        if (runner.isRunning()) {
            say(
                    "running",
                    "Running · " + Figures.time(runner.elapsed())
                            + (runner.isEndless() ? " · Esc stops and keeps the output" : " · Esc cancels"));
        } else if (result != null && result.status() != RunResult.Status.INVALID) {
            switch (result.status()) {
                case OK ->
                    say(
                            cautions(result).isEmpty() ? "done" : "warned",
                            "Finished in " + Figures.time(result.elapsed()) + cautions(result) + " · counts are exact"
                                    + (runner.isDry() ? " · nothing was written" : wrote(RunOutputs.of(open, result))));
                case CANCELLED -> say("idle", "Cancelled · earlier output is as it was");
                default -> say("failed", "Failed · " + Wording.ofFailure(result.message(), open.document.graph()));
            }
        } else if (errors > 0) {
            say(
                    result == null ? "idle" : "failed",
                    open.checker.problems().stream().filter(Problem::stopsRun).allMatch(GraphChecker::isUnfinished)
                            ? "Connect or fill in the nodes with a grey badge; a job ends in a writer"
                            : Figures.count(errors, "problem") + " to mend before a run");
        } else {
            say("idle", runner.result().filter(RunResult::isOk).isPresent() ? "Changed since the last run" : "Ready");
        }
        Graph graph = open.document.graph();
        size.setText(Figures.count(graph.nodes().size(), "node") + " · "
                + Figures.count(graph.edges().size(), "edge"));
    }

    /** The number comes first, since the end of a long list may be cut off. */
    private static String wrote(List<String> outputs) {
        return outputs.isEmpty()
                ? ""
                : " · wrote " + (outputs.size() > 1 ? outputs.size() + " outputs: " : "") + String.join(", ", outputs);
    }

    /** What a run that succeeded has lost, or else how often it warned; empty if neither. */
    private static String cautions(RunResult result) {
        Losses lost = result.losses().values().stream().reduce(Losses.NONE, Losses::plus);
        String losses = (lost.skippedRows() > 0 ? " · " + Figures.count(lost.skippedRows(), "row") + " skipped" : "")
                + (lost.nullsAsText() > 0 ? " · " + Figures.count(lost.nullsAsText(), "null") + " became text" : "");
        return losses.isEmpty() && !result.warnings().isEmpty() ? " · with warnings" : losses;
    }

    private void say(String state, String text) {
        status.setText(text.lines().findFirst().orElse(""));
        for (String known : List.of("running", "done", "warned", "failed")) {
            Widgets.state(status.getGraphic(), known, known.equals(state));
        }
    }
}
