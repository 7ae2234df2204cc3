package dev.tenon.designer.bench;

import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.model.Rows;
import dev.tenon.designer.model.Runner;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.shell.DesignerWindow;
import dev.tenon.designer.shell.Shell;
import dev.tenon.designer.shell.Theme;
import dev.tenon.designer.ui.SystemDialogs;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.RunResult;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.TableView;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;

/** Measures the designer on a real display; {@code app/benchmark} runs it. The arguments are a graph and its join's id. */
public final class DesignerBenchmark {
    private static final int STARTS = 7;
    private static final int CHAINS = 100;
    private static final int FRAMES = 300;

    private final Shell shell;

    private DesignerBenchmark(Shell shell) {
        this.shell = shell;
    }

    public static void main(String[] args) throws Exception {
        Path scratch = Files.createTempDirectory("tenon-designer-benchmark");
        startUp(scratch);
        Platform.startup(Theme::loadFonts);
        DesignerBenchmark benchmark = new DesignerBenchmark(get(() -> {
            Stage stage = new Stage();
            return DesignerWindow.show(stage, new Preferences(scratch), new SystemDialogs(stage), List.of());
        }));
        try {
            benchmark.job(Path.of(args[0]), args[1]);
            benchmark.dragging(scratch);
        } finally {
            Platform.exit();
        }
    }

    /** Both get a class-data archive, as the launcher gives the designer from its second start on. */
    private static void startUp(Path scratch) throws Exception {
        Map<String, List<Double>> times = new LinkedHashMap<>();
        for (int round = 0; round <= STARTS; round++) {
            for (String window : List.of("empty", "designer")) {
                long started = System.currentTimeMillis();
                Process process = new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                (round == 0 ? "-XX:ArchiveClassesAtExit=" : "-XX:SharedArchiveFile=")
                                        + scratch.resolve(window + ".jsa"),
                                "-Xlog:disable",
                                "-Dtenon.config=" + scratch,
                                "-cp",
                                System.getProperty("java.class.path"),
                                FirstFrame.class.getName(),
                                window)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
                long shown = Long.parseLong(process.inputReader().readLine());
                process.waitFor();
                if (round > 0) {
                    times.computeIfAbsent(window, any -> new ArrayList<>()).add((double) (shown - started));
                }
            }
        }
        times.forEach((window, millis) -> print("start-up, " + window, millis));
    }

    private void job(Path graph, String join) throws Exception {
        open(graph);
        List<Double> previews = new ArrayList<>();
        for (int round = 0; round < 5; round++) {
            String rate = "0.0" + round;
            long started = System.nanoTime();
            on(() -> {
                shell.current().document.edit(old -> old.withSetting(join, "minMatchRate", rate));
                shell.current().document.select(Selection.of(join));
            });
            until(() -> shell.current().checker.isCurrent()
                    && shell.current().previewer.rows().state() == Rows.State.READY
                    && shell.lookup("#rows") instanceof TableView<?> table
                    && !table.getItems().isEmpty());
            previews.add((System.nanoTime() - started) / 1e6);
        }
        print("edit to previewed rows, first time", previews.subList(0, 1));
        print("edit to previewed rows, later", previews.subList(1, previews.size()));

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
        print("dragging 1 of 500 nodes, per frame", drag());
        on(() -> shell.current().document.undo());
        on(() -> shell.canvas().editing().selectAll());
        print("dragging all 500 nodes, per frame", drag());
    }

    /** The UI thread's processor time from a mouse event to the end of the pulse that shows it. */
    private List<Double> drag() throws Exception {
        Node node = get(() -> shell.lookup("#node-N252"));
        Point2D start = get(() -> node.localToScene(80, 20));
        on(() -> fire(node, MouseEvent.MOUSE_PRESSED, start));
        List<Double> frames = new ArrayList<>();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        for (int frame = 0; frame < FRAMES; frame++) {
            Point2D point = start.add(10 + frame % 50 * 2, 10 + frame % 30);
            CompletableFuture<Double> cost = new CompletableFuture<>();
            on(() -> {
                long started = threads.getCurrentThreadCpuTime();
                fire(node, MouseEvent.MOUSE_DRAGGED, point);
                afterPulse(() -> cost.complete((threads.getCurrentThreadCpuTime() - started) / 1e6));
            });
            frames.add(cost.join());
        }
        Graph before = get(() -> shell.current().document.graph());
        on(() -> fire(node, MouseEvent.MOUSE_RELEASED, start.add(20, 20)));
        if (before.equals(get(() -> shell.current().document.graph()))) {
            throw new IllegalStateException("the drag moved nothing");
        }
        return frames;
    }

    private void afterPulse(Runnable action) {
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
        Thread.sleep(1500);
    }

    private static void print(String what, List<Double> millis) {
        List<Double> sorted = millis.stream().sorted().toList();
        System.out.printf(
                Locale.ROOT,
                "%-58s median %7.1f ms   95%% %7.1f ms   most %7.1f ms   n=%d%n",
                what,
                sorted.get(sorted.size() / 2),
                sorted.get(sorted.size() * 95 / 100),
                sorted.get(sorted.size() - 1),
                sorted.size());
    }

    private static void until(Supplier<Boolean> condition) throws Exception {
        while (!get(condition)) {
            Thread.sleep(5);
        }
    }

    private static void on(Runnable action) {
        CompletableFuture.runAsync(action, Platform::runLater).join();
    }

    private static <T> T get(Supplier<T> question) {
        return CompletableFuture.supplyAsync(question, Platform::runLater).join();
    }
}
