package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.shell.DesignerWindow;
import dev.tenon.designer.shell.Shell;
import dev.tenon.designer.shell.Theme;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.graph.Graph;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.ClipboardContent;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.TransferMode;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** A designer window on the headless screen, with a robot to use it and scripted answers to its dialogs. */
final class Desk implements AutoCloseable, Dialogs {
    private static final int PATIENCE_SECONDS = 45;

    final FxRobot robot = new FxRobot();
    final Deque<List<Path>> chosenFiles = new ArrayDeque<>();
    final Deque<String> answers = new ArrayDeque<>();
    final List<String> questions = new CopyOnWriteArrayList<>();
    final Stage stage;
    final Shell shell;

    private final List<Throwable> faults = new CopyOnWriteArrayList<>();

    Desk(Path folder, Path... graphs) throws Exception {
        FxToolkit.registerPrimaryStage();
        Platform.setImplicitExit(false);
        Theme.loadFonts();
        Preferences preferences = new Preferences(folder.resolve("settings"));
        stage = get(Stage::new);
        shell = get(() -> {
            Shell shown = DesignerWindow.show(stage, preferences, this, List.of(graphs));
            Thread.currentThread().setUncaughtExceptionHandler((thread, fault) -> {
                // Monocle itself throws when a drag of files leaves a window that it has not entered.
                if (!fault.getStackTrace()[0].getMethodName().equals("notifyDragLeave")) {
                    faults.add(fault);
                }
            });
            stage.setX(0);
            stage.setY(0);
            return shown;
        });
        until(
                "the graphs are open",
                () -> graphs.length == 0 || document().file().isPresent());
        settle();
    }

    Document document() {
        return shell.current().document;
    }

    Graph graph() {
        return get(() -> document().graph());
    }

    String setting(String node, String setting) {
        return graph().node(node).orElseThrow().setting(setting);
    }

    <T> T get(Callable<T> question) {
        return WaitForAsyncUtils.waitForAsyncFx(PATIENCE_SECONDS * 1000L, question);
    }

    void on(Runnable action) {
        WaitForAsyncUtils.waitForAsyncFx(PATIENCE_SECONDS * 1000L, action);
    }

    void until(String what, Callable<Boolean> condition) {
        try {
            WaitForAsyncUtils.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS, () -> !faults.isEmpty() || get(condition));
        } catch (TimeoutException e) {
            throw new AssertionError(
                    "never happened: " + what + "\n"
                            + get(() -> texts(".label") + "\n" + document().graph()),
                    e);
        }
        assertThat(faults).isEmpty();
    }

    /** Waits for the check, for what is filled in after it, and for the preview. */
    void settle() {
        until("the work is done", () -> {
            OpenGraph open = shell.current();
            return open.checker.isCurrent()
                    && !open.assistant.isBusy()
                    && !open.previewer.isBusy()
                    && open.searches.latest().isEmpty()
                    && !shell.isRearranging();
        });
        layOut();
    }

    void click(String query) {
        until(query + " is shown", () -> find(query).isPresent());
        layOut();
        robot.clickOn(centre(query));
    }

    /** Also asks for the menu, which a real window does after the click and the headless one does not. */
    void rightClick(String query) {
        until(query + " is shown", () -> find(query).isPresent());
        layOut();
        robot.rightClickOn(centre(query));
        on(() -> find(query)
                .orElseThrow()
                .fireEvent(new ContextMenuEvent(ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, 0, 0, false, null)));
    }

    void clickText(String text) {
        until(text + " is shown", () -> robot.lookup(text).tryQuery().isPresent());
        layOut();
        robot.clickOn(text);
    }

    /** Opens the menu of a button, and picks an item. */
    void fromMenu(String query, String item) {
        settle();
        click(query);
        clickText(item);
    }

    /** Brings a part of the inspector's form into view. */
    Desk scrollTo(String query) {
        until(query + " is shown", () -> find(query).isPresent());
        settle();
        on(() -> {
            ScrollPane scroll = (ScrollPane) shell.lookup("#inspector .scroll-pane");
            Node form = scroll.getContent();
            double y = form.sceneToLocal(find(query).orElseThrow().localToScene(0, 0))
                    .getY();
            double view = scroll.getViewportBounds().getHeight();
            double hidden = Math.max(1, form.getLayoutBounds().getHeight() - view);
            scroll.setVvalue(Math.max(0, Math.min(1, (y - view / 2) / hidden)));
        });
        return this;
    }

    /** Selects the item of a drop-down list that starts with this text. */
    void choose(String query, String start) {
        scrollTo(query);
        on(() -> {
            ComboBox<?> box = (ComboBox<?>) find(query).orElseThrow();
            box.getSelectionModel()
                    .select(box.getItems()
                            .indexOf(box.getItems().stream()
                                    .filter(item -> item.toString().startsWith(start))
                                    .findFirst()
                                    .orElseThrow()));
        });
    }

    void drag(String from, String to) {
        drag(from, centre(to));
    }

    void drag(String from, Point2D to) {
        layOut();
        robot.drag(centre(from), MouseButton.PRIMARY).moveBy(12, 6).dropTo(to);
    }

    /** Drags files from a stand-in for the file manager. */
    void dropFiles(Point2D to, Path... files) {
        on(() -> {
            Node source = shell.lookup(".status-bar");
            source.setOnDragDetected(event -> {
                ClipboardContent content = new ClipboardContent();
                content.putFiles(Stream.of(files).map(Path::toFile).toList());
                source.startDragAndDrop(TransferMode.COPY).setContent(content);
            });
        });
        robot.drag(centre(".status-bar"), MouseButton.PRIMARY)
                .moveBy(0, -30)
                .moveTo(to.add(8, 8))
                .dropTo(to);
    }

    void press(KeyCode... keys) {
        robot.push(keys);
    }

    void type(String text) {
        robot.targetWindow(stage).write(text, 1);
    }

    Point2D onCanvas(double x, double y) {
        return get(() -> shell.canvas().localToScreen(x, y));
    }

    Point2D centre(String query) {
        Bounds bounds = bounds(query);
        return new Point2D(bounds.getCenterX(), bounds.getCenterY());
    }

    /** On the screen. */
    Bounds bounds(String query) {
        layOut();
        return get(() -> {
            Node node = find(query).orElseThrow(() -> new AssertionError("there is no " + query));
            return node.localToScreen(node.getLayoutBounds());
        });
    }

    /** Selects a node without the mouse, and waits for its form and its rows. */
    Desk select(String node) {
        on(() -> document().select(Selection.of(node)));
        settle();
        return this;
    }

    /** The texts of the labels and cells that are in view. Call it on the UI thread. */
    List<String> texts(String query) {
        return shell.lookupAll(query).stream()
                .filter(node -> (node instanceof Labeled || node instanceof Text) && isShown(node))
                .map(node -> node instanceof Text cell ? cell.getText() : ((Labeled) node).getText())
                .filter(text -> text != null && !text.isEmpty())
                .toList();
    }

    void untilText(String query, String part) {
        until(query + " shows " + part, () -> texts(query).stream().anyMatch(text -> text.contains(part)));
    }

    void runToEnd() {
        press(KeyCode.CONTROL, KeyCode.R);
        untilText("#status", "Finished");
    }

    void saveAs(Path file) {
        chosenFiles.add(List.of(file));
        press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.S);
        until(
                "it is saved",
                () -> document().file().equals(Optional.of(file)) && !document().isModified());
    }

    @Override
    public List<Path> chooseFiles(String title, Path folder, String... patterns) {
        return chosenFiles.remove();
    }

    @Override
    public Optional<Path> chooseTarget(String title, Path suggestion) {
        return chosenFiles.remove().stream().findFirst();
    }

    @Override
    public Optional<String> ask(String question, String detail, String... offered) {
        questions.add(question);
        return Optional.of(answers.isEmpty() ? offered[offered.length - 1] : answers.remove())
                .filter(answer -> !answer.isEmpty());
    }

    @Override
    public Optional<String> askText(String question, String label, String suggestion) {
        return Optional.of(answers.remove());
    }

    @Override
    public void close() {
        answers.clear();
        robot.release(new KeyCode[0]).release(new MouseButton[0]);
        on(() -> Event.fireEvent(stage, new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
        until("the window has closed", () -> !stage.isShowing());
    }

    private void layOut() {
        on(() -> {
            shell.applyCss();
            shell.layout();
        });
    }

    Optional<Node> find(String query) {
        return shell.lookupAll(query).stream().filter(Desk::isShown).findFirst();
    }

    private static boolean isShown(Node node) {
        return node == null || (node.isVisible() && isShown(node.getParent()));
    }
}
