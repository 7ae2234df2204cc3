package dev.tenon.designer.shell;

import dev.tenon.designer.canvas.GraphCanvas;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.Subgraphs;
import dev.tenon.designer.edit.Wording;
import dev.tenon.designer.inspector.Inspector;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.model.Signal;
import dev.tenon.designer.panels.BottomPanel;
import dev.tenon.designer.ui.Finder;
import dev.tenon.plan.Problem;
import dev.tenon.runtime.RunResult;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Tab;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** One open graph's canvas, inspector and panels. */
final class GraphTab extends Tab implements GraphCanvas.Host {
    final OpenGraph open;
    final GraphCanvas canvas;
    final Inspector inspector;
    final BottomPanel panels;

    private final Shell shell;
    private final ContextMenu menu = new ContextMenu();
    private final NoticeBar notices;
    private final StackPane content;

    /** The user has asked for the graph's own settings, which the inspector shows while nothing is selected. */
    private boolean graphSettings;

    GraphTab(Shell shell, OpenGraph open) {
        this.shell = shell;
        this.open = open;
        canvas = new GraphCanvas(open, this);
        inspector = new Inspector(open, shell.dialogs, shell.parts::toggleWideInspector);
        panels = new BottomPanel(open, shell.dialogs, shell.runBar::preview, this::goTo);
        notices = new NoticeBar(open.notice);
        content = new StackPane(canvas);
        showNoticesOver(null);
        setContent(content);
        open.document.selected.listen(() -> {
            graphSettings = false;
            rearrange();
        });
        // An undo or a deletion can empty the selection too.
        open.document.changed.listen(this::rearrange);
        panels.changed.listen(this::rearrange);
        setOnCloseRequest(event -> {
            event.consume();
            shell.close(open);
        });
        canvas.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
        open.document.changed.listen(this::showName);
        open.runner.changed.listen(this::showOutcome);
        open.projectFiles.addListener((property, before, now) -> shell.refresh());
        for (Signal signal : List.of(
                open.document.changed,
                open.checker.checked,
                open.runner.changed,
                open.runner.progressed,
                open.previewer.changed)) {
            signal.listen(shell::refresh);
        }
        showName();
    }

    /** Whether this is a new graph in which nothing has been done. */
    boolean isUntouched() {
        return open.document.file().isEmpty() && !open.document.isModified() && !open.document.canRedo();
    }

    boolean wantsInspector() {
        return graphSettings || !open.document.selection().equals(Selection.NONE);
    }

    boolean showsGraphSettings() {
        return graphSettings;
    }

    void showGraphSettings() {
        open.document.select(Selection.NONE);
        graphSettings = true;
        editSelection();
    }

    void toggleGraphSettings() {
        if (graphSettings) {
            canvas.requestFocus();
            graphSettings = false;
            rearrange();
        } else {
            showGraphSettings();
        }
    }

    /** The inspector, brought into view at once. With nothing selected it has the graph's settings. */
    Inspector openInspector() {
        graphSettings = open.document.selection().equals(Selection.NONE);
        panels.setFilling(false);
        rearrange();
        shell.parts.updateNow();
        return inspector;
    }

    /** @param panelsHome what holds the panels while they hide the canvas; null puts the notices back over the canvas */
    void showNoticesOver(@Nullable StackPane panelsHome) {
        StackPane home = panelsHome == null ? content : panelsHome;
        StackPane.setAlignment(notices, panelsHome == null ? Pos.TOP_LEFT : Pos.BOTTOM_LEFT);
        if (!home.equals(notices.getParent())) {
            home.getChildren().add(notices);
        }
    }

    @Override
    public Finder finder() {
        return shell.finder();
    }

    @Override
    public void showMenu(double screenX, double screenY) {
        menu.getItems().setAll(shell.menus.contextItems());
        menu.show(canvas, screenX, screenY);
    }

    @Override
    public void editSelection() {
        openInspector().requestFocus();
    }

    @Override
    public void open(Path graph) {
        shell.workspace.open(graph);
    }

    @Override
    public boolean openSubgraph() {
        return open.document
                .selectedNode()
                .filter(node -> shell.workspace.openSubgraph(open, node.id()))
                .isPresent();
    }

    /** Asks for a name, and makes a subgraph of the selected nodes. */
    void makeSubgraph() {

        inspector.commit();
        if (open.document.selection().items().isEmpty()) {
            canvas.hint("Select the nodes that the subgraph is to have");
            return;
        }
        shell.dialogs
                .askText("Make a subgraph of the selection", "The name of its file", "steps")
                .map(String::strip)
                .ifPresent(name -> {
                    if (name.matches("[\\p{L}\\d_][\\p{L}\\d_ ./-]*")) {
                        open.extract(open.document
                                .folder()
                                .resolve(name.endsWith(Subgraphs.ENDING) ? name : name + Subgraphs.ENDING)
                                .normalize());
                    } else {
                        open.report("A subgraph's name is made of letters, digits, spaces, - and _.");
                    }
                });
    }

    @Override
    public Node welcome() {
        return new Welcome(shell);
    }

    private void rearrange() {
        if (isSelected()) {
            shell.arrange();
        }
    }

    private void showName() {
        String caller = open.callerRun
                .caller()
                .map(outer -> Nodes.label(outer.document.graph(), open.callerRun.node()) + " in "
                        + outer.document.name() + " › ")
                .orElse("");
        setText(caller + open.document.name() + (open.document.isModified() ? " •" : ""));
    }

    private void showOutcome() {
        RunResult result = open.runner.result().orElse(null);
        if (result == null) {
            open.notice.set(null);
        } else if (result.status() == RunResult.Status.INVALID) {
            panels.show(BottomPanel.Page.PROBLEMS);
        } else if (result.status() == RunResult.Status.FAILED) {
            open.report("The run failed · " + Wording.ofFailure(result.message(), open.document.graph()));
        }
    }

    private void goTo(Problem problem) {
        if (open.document.graph().node(problem.node()).isEmpty()) {
            panels.showXmlLine(problem.line());
            return;
        }
        open.document.select(Selection.of(problem.node()));
        canvas.revealSelection();
        openInspector().goTo(problem.attribute(), problem.codeLine());
    }
}
