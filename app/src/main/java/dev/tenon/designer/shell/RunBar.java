package dev.tenon.designer.shell;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binding;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Runner;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.GraphNode;
import dev.tenon.plan.NamedFiles;
import dev.tenon.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Preview, Run and Stop, and the choice of where to run. */
public final class RunBar extends HBox {
    @FXML
    private MenuButton engine;

    @FXML
    private Button run;

    @FXML
    private Button stop;

    private final Shell shell;

    /** Made when a project first has parameter files. */
    private @Nullable ParameterSwitch parameters;

    private Runner.Target target = Runner.Target.EMBEDDED;

    RunBar(Shell shell) {
        this.shell = shell;
        Fxml.load(this);
    }

    void refresh() {
        Runner runner = shell.current().runner;
        Widgets.show(run, !runner.isRunning());
        Widgets.show(stop, runner.isRunning());
        stop.setText(runner.isEndless() ? "Stop" : "Cancel");
        engine.setDisable(runner.isRunning());
        if (parameters == null && ParameterSwitch.hasChoice(shell.current())) {
            parameters = new ParameterSwitch(shell);
            getChildren().add(1, parameters);
        }
        if (parameters != null) {
            parameters.refresh();
        }
    }

    void chooseParameterFile() {
        if (parameters != null && parameters.isVisible()) {
            parameters.requestFocus();
            parameters.show();
        } else {
            shell.canvas().hint("This project has no .prm files to choose from");
        }
    }

    void chooseEngine() {
        engine.requestFocus();
        engine.show();
    }

    @FXML
    void run() {
        shell.front().inspector.commit();
        shell.current().callerRun.outermost().ifPresent(shell::show);
        Set<Path> unsaved = shell.current().document.unsavedSubgraphs();
        if (!target.equals(Runner.Target.EMBEDDED) && !unsaved.isEmpty()) {
            shell.report("Save " + unsaved.iterator().next().getFileName()
                    + " first: Jet reads subgraphs from their files.");
            return;
        }
        shell.current().runner.start(target, this::consentToRun);
        shell.current().previewer.showEndUnlessChosen();
        shell.canvas().requestFocus();
    }

    @FXML
    void stop() {
        shell.current().runner.stop();
        shell.canvas().requestFocus();
    }

    @FXML
    void preview() {
        OpenGraph open = shell.current();
        open.previewer.showEndUnlessChosen();
        shell.front().panels.showRows();
        open.noticeChangedFiles();
        open.previewer.request(this::consent);
    }

    @FXML
    void useEmbedded() {
        use(Runner.Target.EMBEDDED, "Embedded");
    }

    @FXML
    void useLocalMember() {
        use(new Runner.Target("jet", ""), "Jet member");
    }

    @FXML
    void useCluster() {
        shell.dialogs
                .askText(
                        "Run on a Jet cluster",
                        "A member's HOST:PORT",
                        shell.preferences.text("cluster", "127.0.0.1:5701"))
                .map(String::strip)
                .filter(address -> !address.isEmpty())
                .ifPresent(address -> {
                    shell.preferences.put("cluster", address);
                    use(new Runner.Target("jet", address), address);
                });
    }

    private void use(Runner.Target chosen, String name) {
        target = chosen;
        engine.setText(name);
    }

    private static String commandLine(GraphNode node) {
        return Nodes.attribute(node, Attribute.Trait.COMMAND_LINE)
                .map(command -> node.setting(command.name()))
                .orElse("");
    }

    private boolean consentToRun(Plan plan) {
        String replaced = NamedFiles.replacedInputs(plan).stream()
                .map(input -> input.writer().label() + " writes " + input.file() + ", which "
                        + input.reader().label() + " reads.")
                .collect(Collectors.joining("\n"));
        return (replaced.isEmpty()
                        || shell.dialogs
                                .ask(
                                        "Replace a file that this graph reads?",
                                        replaced
                                                + "\n\nWhat it holds now is lost. To keep it, cancel and give the writer another file.",
                                        "Replace")
                                .isPresent())
                && (plan.reach() != Binding.Reach.PROGRAM || consent(plan));
    }

    private boolean consent(Plan plan) {
        String programs = plan.nodes().stream()
                .filter(node -> Plan.reachOf(List.of(node)) == Binding.Reach.PROGRAM)
                .map(node -> node.node().label() + ": "
                        + plan.secrets().mask(plan.project().expand(commandLine(node.node()))))
                .collect(Collectors.joining("\n"));
        return shell.dialogs
                .ask(
                        "Let this graph start programs?",
                        programs + "\n\nA program can do anything that you can. Allow it only if you trust the graph.",
                        "Allow once")
                .isPresent();
    }
}
