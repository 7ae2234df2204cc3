package dev.tenon.designer.shell;

import dev.tenon.designer.canvas.GraphCanvas;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.model.Workspace;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.designer.ui.Finder;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Icons;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.GraphNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.geometry.Point2D;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The one window: palette, a tab per graph, and the inspector and panels of the graph in front. */
public final class Shell extends StackPane implements Workspace.Listener {
    @FXML
    private HBox top;

    @FXML
    private BorderPane frame;

    @FXML
    private SplitPane columns;

    @FXML
    private SplitPane middle;

    @FXML
    private StackPane left;

    @FXML
    private TabPane tabs;

    @FXML
    private StackPane below;

    @FXML
    private StackPane right;

    /** Holds the panels while they fill the window. */
    @FXML
    private StackPane whole;

    @FXML
    private Button graphSettings;

    @FXML
    private Pane above;

    @FXML
    private Label findKey;

    final Stage stage;
    final Preferences preferences;
    final Dialogs dialogs;
    final Workspace workspace;
    final Menus menus;
    final RunBar runBar;
    final Palette palette;
    final Parts parts;

    private final StatusBar statusBar = new StatusBar();

    private @Nullable Finder finder;
    private boolean quitting;

    /** The graph in front and its place, when the files of its project were last listed. */
    private List<Object> listedFor = List.of();

    Shell(Stage stage, Preferences preferences, Dialogs dialogs) {
        this.stage = stage;
        this.preferences = preferences;
        this.dialogs = dialogs;
        Fxml.load(this);
        workspace = new Workspace(preferences, dialogs, this);
        menus = new Menus(this);
        runBar = new RunBar(this);
        palette = new Palette(preferences, this::canvas, this::togglePalette);
        parts = new Parts(this, new PanelSizes(preferences, columns, middle, right));
        top.getChildren().add(0, menus);
        top.getChildren().add(runBar);
        left.getChildren().add(palette);
        frame.setBottom(statusBar);
        tabs.getSelectionModel().selectedItemProperty().addListener((property, before, tab) -> {
            if (tab instanceof GraphTab shown) {
                right.getChildren().setAll(shown.inspector);
                arrange();
                refresh();
            }
        });
        findKey.setText(KeyCombination.valueOf("Shortcut+K").getDisplayText());
        tabs.focusedProperty().addListener((property, before, focused) -> {
            if (focused) {
                Platform.runLater(() -> canvas().requestFocus());
            }
        });
        new Shortcuts(this);
        stage.focusedProperty().addListener((property, before, focused) -> {
            if (focused && !tabs.getTabs().isEmpty()) {
                current().previewer.refresh();
                current().noticeChangedFiles();
                listedFor = List.of();
                refresh();
            }
        });
    }

    /** The graph in front. */
    public OpenGraph current() {
        return front().open;
    }

    public GraphCanvas canvas() {
        return front().canvas;
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Whether the inspector or the panels are waiting for a click or drag to end before they open or close. */
    public boolean isRearranging() {
        return parts.isWaiting();
    }

    @Override
    public void show(OpenGraph open) {
        Optional<GraphTab> known = tabOf(open);
        List<GraphTab> unused = graphTabs().filter(GraphTab::isUntouched).toList();
        GraphTab tab = known.orElseGet(() -> new GraphTab(this, open));
        if (known.isEmpty()) {
            tabs.getTabs().add(tab);
        }
        tabs.getSelectionModel().select(tab);
        if (known.isEmpty() && !tab.isUntouched()) {
            unused.forEach(empty -> workspace.close(empty.open, () -> {}));
        }
        Platform.runLater(tab.canvas::requestFocus);
    }

    @Override
    public void closed(OpenGraph open) {
        if (tabs.getTabs().size() > 1) {
            tabOf(open).ifPresent(tabs.getTabs()::remove);
        } else if (!quitting) {
            workspace.create();
            tabOf(open).ifPresent(tabs.getTabs()::remove);
        }
    }

    @Override
    public void mend(Workspace.Unreadable file) {
        new RepairPane(file, workspace).showOver(stage);
    }

    @Override
    public void report(String error) {
        current().report(error);
    }

    void start(List<Path> graphs) {
        workspace.create();
        workspace.start(graphs);
    }

    /** Made on first use, which keeps it out of the start. */
    Finder finder() {
        if (finder == null) {
            finder = new Finder();
            above.getChildren().add(finder);
        }
        return finder;
    }

    GraphTab front() {
        return (GraphTab) tabs.getSelectionModel().getSelectedItem();
    }

    void close(OpenGraph open) {
        quitting = false;
        workspace.close(open, () -> {});
    }

    void quit() {
        quitting = true;
        preferences.put("width", getWidth());
        preferences.put("height", getHeight());
        workspace.closeAll(stage::hide);
    }

    void nextTab() {
        tabs.getSelectionModel()
                .select((tabs.getSelectionModel().getSelectedIndex() + 1)
                        % tabs.getTabs().size());
        canvas().requestFocus();
    }

    void togglePalette() {
        parts.togglePalette();
    }

    /** Gives the parts of the graph in front the room that they want. */
    void arrange() {
        GraphTab tab = front();
        boolean filling = tab.panels.isFilling();
        StackPane home = filling ? whole : below;
        if (!home.equals(tab.panels.getParent())) {
            (filling ? below : whole).getChildren().clear();
            home.getChildren().setAll(tab.panels);
            tab.showNoticesOver(filling ? whole : null);
            whole.setVisible(filling);
            columns.setVisible(!filling);
            (filling ? tab.panels : tab.canvas).requestFocus();
        }
        Widgets.state(graphSettings, "selected", tab.showsGraphSettings());
        parts.update();
    }

    @FXML
    void toggleGraphSettings() {
        front().toggleGraphSettings();
    }

    /** Brings the title, buttons and status in line with the graph in front. */
    void refresh() {
        if (!tabs.getTabs().isEmpty()) {
            stage.setTitle(current().document.name() + " — Tenon");
            runBar.refresh();
            statusBar.show(current());
            followProject();
        }
    }

    /** A graph that is new and untouched has no project yet, which also keeps this out of the start. */
    private void followProject() {
        OpenGraph open = current();
        List<Object> now = List.of(open, open.document.folder(), open.document.file());
        if (!now.equals(listedFor) && !front().isUntouched()) {
            listedFor = now;
            open.listProjectFiles();
        }
        palette.showSubgraphs(open.subgraphComponents());
    }

    @FXML
    void findCommand() {
        List<Finder.Entry> entries = new ArrayList<>(menus.entries());
        entries.addAll(canvas().adding().components(any -> true, canvas().adding()::add));
        for (GraphNode node : current().document.graph().nodes()) {
            entries.add(new Finder.Entry(
                    node.label(),
                    "go to node",
                    node.id(),
                    () -> Icons.tile(Nodes.declaration(node).orElse(null), 22),
                    () -> {
                        front().panels.setFilling(false);
                        current().document.select(Selection.of(node.id()));
                        canvas().revealSelection();
                        canvas().requestFocus();
                    }));
        }
        // Samples are named after components, which should be found first.
        entries.sort(Comparator.comparing(entry -> entry.title().endsWith(".grf")));
        finder().open("Find a command, component or node", entries, new Point2D(getWidth() / 2, 4));
    }

    private Stream<GraphTab> graphTabs() {
        return tabs.getTabs().stream().map(GraphTab.class::cast);
    }

    private Optional<GraphTab> tabOf(OpenGraph open) {
        return graphTabs().filter(tab -> tab.open.equals(open)).findFirst();
    }
}
