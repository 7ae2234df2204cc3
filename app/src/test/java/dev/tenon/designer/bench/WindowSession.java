package dev.tenon.designer.bench;

import dev.tenon.designer.Designer;
import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.model.Runner;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.model.ShownRows;
import dev.tenon.designer.shell.Shell;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.RunResult;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.event.Event;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.stage.Window;

/** Opens the designer, uses it, and prints a line of name and milliseconds for each thing that it times. */
public final class WindowSession {
    /** What a session does. It is the first argument, before a graph and its join's id. */
    enum Part {
        IDLE,
        /** Previews after a pause in which a user would find the graph and look at it. */
        PREVIEW,
        /** Previews as soon as the graph is open, with no time for the warm-up. */
        PREVIEW_AT_ONCE,
        RUN_AND_DRAG,
        /** Runs the graph, and goes through the rows that it has kept. */
        EVERY_ROW
    }

    static final int PAUSE_MILLIS = 4000;
    private static final int CHAINS = 100;
    private static final int FRAMES = 300;

    private final Shell shell;

    private WindowSession(Shell shell) {
        this.shell = shell;
    }

    public static void main(String[] args) throws Exception {
        CompletableFuture<Shell> shown = new CompletableFuture<>();
        Window.getWindows().addListener((InvalidationListener) windows -> Window.getWindows().stream()
                .findFirst()
                .ifPresent(window -> shown.complete((Shell) window.getScene().getRoot())));
        Future<?> used = shown.thenAcceptAsync(shell -> {
            try {
                new WindowSession(shell).use(args);
            } catch (Exception e) {
                throw new CompletionException(e);
            } finally {
                Platform.exit();
            }
        });
        Designer.open(List.of());
        used.get();
    }

    private void use(String[] args) throws Exception {
        switch (Part.valueOf(args[0])) {
            case IDLE -> Thread.sleep(2L * PAUSE_MILLIS);
            case PREVIEW -> {
                open(Path.of(args[1]));
                Thread.sleep(PAUSE_MILLIS);
                List<Double> previews = previews(args[2], 5);
                print("edit to previewed rows, first time", previews.subList(0, 1));
                print("edit to previewed rows, later", previews.subList(1, previews.size()));
            }
            case PREVIEW_AT_ONCE -> {
                open(Path.of(args[1]));
                print("edit to previewed rows, first time, with no pause", previews(args[2], 1));
            }
            case EVERY_ROW -> {
                open(Path.of(args[1]));
                Thread.sleep(PAUSE_MILLIS);
                new RowsSession(this, shell).use(args[2]);
            }
            case RUN_AND_DRAG -> {
                open(Path.of(args[1]));
                previews(args[2], 5);
                run();
                dragging(Preferences.defaultFolder());
            }
        }
    }

    private List<Double> previews(String join, int rounds) throws Exception {
        List<Double> previews = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            String rate = "0.0" + round;
            long started = System.nanoTime();
            on(() -> {
                shell.current().document.edit(old -> old.withSetting(join, "minMatchRate", rate));
                shell.current().document.select(Selection.of(join));
            });
            until(() -> shell.current().checker.isCurrent()
                    && shell.current().previewer.rows().state() == ShownRows.State.READY
                    && shell.lookup("#rows") != null
                    && shell.current()
                            .browser
                            .shown()
                            .filter(shown -> shown.view().size() > 0)
                            .isPresent());
            CompletableFuture<Long> drawn = new CompletableFuture<>();
            on(() -> afterPulse(() -> drawn.complete(System.nanoTime())));
            previews.add((drawn.join() - started) / 1e6);
        }
        return previews;
    }

    private void run() throws Exception {
        List<Double> waits = new ArrayList<>();
        on(() -> shell.current().runner.start(Runner.Target.EMBEDDED, plan -> false));
        for (boolean running = true; running; Thread.sleep(10)) {
            long asked = System.nanoTime();
            running = get(() -> shell.current().runner.isRunning());
            waits.add((System.nanoTime() - asked) / 1e6);
        }
        RunResult result = get(() -> shell.current().runner.result().orElseThrow());
        print(
                "wait for the UI thread during a run (" + result.status() + ", "
                        + result.elapsed().toMillis() + " ms)",
                waits);
    }

    private void dragging(Path scratch) throws Exception {
        Graph graph = Graph.empty("large");
        for (int index = 0; index < CHAINS * 5; index++) {
            graph = graph.withNode(GraphNode.of("N" + index, "SIMPLE_COPY")
                    .with("guiX", "" + index % 20 * 280)
                    .with("guiY", "" + index / 20 * 150));
            if (index % 5 > 0) {
                graph = graph.withEdge(
                        GraphEdge.of("E" + index, new PortRef("N" + (index - 1), 0), new PortRef("N" + index, 0)));
            }
        }
        GraphWriter.save(graph, scratch.resolve("large.grf"));
        open(scratch.resolve("large.grf"));
        Thread.sleep(1500);
        print("dragging 1 of 500 nodes, per frame", drag());
        on(() -> shell.current().document.undo());
        on(() -> shell.canvas().editing().selectAll());
        print("dragging all 500 nodes, per frame", drag());
    }

    /** The UI thread's processor time from an action to the end of the pulse that shows it. */
    double frameCost(Runnable action) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        CompletableFuture<Double> cost = new CompletableFuture<>();
        on(() -> {
            long started = threads.getCurrentThreadCpuTime();
            action.run();
            afterPulse(() -> cost.complete((threads.getCurrentThreadCpuTime() - started) / 1e6));
        });
        return cost.join();
    }

    private List<Double> drag() throws Exception {
        Node node = get(() -> shell.lookup("#node-N252"));
        Point2D start = get(() -> node.localToScene(80, 20));
        on(() -> fire(node, MouseEvent.MOUSE_PRESSED, start));
        List<Double> frames = new ArrayList<>();
        for (int frame = 0; frame < FRAMES; frame++) {
            Point2D point = start.add(10 + frame % 50 * 2, 10 + frame % 30);
            frames.add(frameCost(() -> fire(node, MouseEvent.MOUSE_DRAGGED, point)));
        }
        Graph before = get(() -> shell.current().document.graph());
        on(() -> fire(node, MouseEvent.MOUSE_RELEASED, start.add(20, 20)));
        if (before.equals(get(() -> shell.current().document.graph()))) {
            throw new IllegalStateException("the drag moved nothing");
        }
        return frames;
    }

    void afterPulse(Runnable action) {
        Scene scene = shell.getScene();
        scene.addPostLayoutPulseListener(new Runnable() {
            @Override
            public void run() {
                scene.removePostLayoutPulseListener(this);
                Platform.runLater(action);
            }
        });
        Platform.requestNextPulse();
    }

    private static void fire(Node target, javafx.event.EventType<MouseEvent> type, Point2D at) {
        Event.fireEvent(
                target,
                new MouseEvent(
                        type,
                        at.getX(),
                        at.getY(),
                        0,
                        0,
                        MouseButton.PRIMARY,
                        1,
                        false,
                        false,
                        false,
                        false,
                        true,
                        false,
                        false,
                        false,
                        false,
                        false,
                        null));
    }

    private void open(Path graph) throws Exception {
        on(() -> shell.workspace().open(graph));
        until(() -> shell.current().document.name().equals(graph.getFileName().toString())
                && shell.current().checker.isCurrent());
    }

    static void print(String what, List<Double> millis) {
        millis.forEach(time -> System.out.println(what + "\t" + time));
    }

    static void until(Supplier<Boolean> condition) throws Exception {
        while (!get(condition)) {
            Thread.sleep(5);
        }
    }

    static void on(Runnable action) {
        CompletableFuture.runAsync(action, Platform::runLater).join();
    }

    static <T> T get(Supplier<T> question) {
        return CompletableFuture.supplyAsync(question, Platform::runLater).join();
    }
}
