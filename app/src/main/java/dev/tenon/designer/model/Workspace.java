package dev.tenon.designer.model;

import dev.tenon.designer.edit.FilePaths;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphFormatException;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.Project;
import dev.tenon.plan.GraphExport;
import dev.tenon.plan.Subgraph;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import org.jspecify.annotations.Nullable;

/** The open graphs. It opens, saves, exports and closes them. */
public final class Workspace {
    /** A file that is not well-formed, for the user to mend as text. */
    public record Unreadable(Path file, String text, int line, String message) {}

    /** What the window does when a file has been read, or could not be. */
    public interface Listener {
        void show(OpenGraph open);

        void closed(OpenGraph open);

        void mend(Unreadable file);

        void report(String error);
    }

    private static final String OVERWRITE = "Overwrite";

    private final Preferences preferences;
    private final Dialogs dialogs;
    private final Listener listener;
    private final Recovery recovery;
    private final Neighbours neighbours;
    private final Map<OpenGraph, DiskWatch> graphs = new LinkedHashMap<>();
    private final Timeline watching = new Timeline(new KeyFrame(
            javafx.util.Duration.seconds(1.5), event -> graphs.values().forEach(DiskWatch::poll)));

    public Workspace(Preferences preferences, Dialogs dialogs, Listener listener) {
        this.preferences = preferences;
        this.dialogs = dialogs;
        this.listener = listener;
        this.recovery = new Recovery(preferences.folder());
        this.neighbours = new Neighbours(preferences, graphs.keySet());
        watching.setCycleCount(Animation.INDEFINITE);
        watching.play();
    }

    /** Reopens what a crash left unsaved, and then these files. */
    public void start(List<Path> files) {
        recovery.recover(
                document -> add(document)
                        .notice
                        .set(Notice.info("Recovered: Tenon ended before these changes were saved.")),
                listener::report);
        Background.afterWrites(() -> files.forEach(this::open));
    }

    public OpenGraph create() {
        Graph empty = Graph.empty("Untitled");
        return add(new Document(empty, empty, null, Path.of("").toAbsolutePath()));
    }

    public void open(Path given) {
        Path file = given.toAbsolutePath().normalize();
        Background.inOrder(() -> read(file, opened -> {}), Runnable::run, listener::report);
    }

    /** Opens the subgraph that a node calls, with that node's rows and parameters. False if the check has not read one. */
    public boolean openSubgraph(OpenGraph caller, String node) {
        Optional<Path> file =
                caller.checker.plan().map(plan -> plan.subgraphs().get(node)).map(Subgraph::file);
        file.ifPresent(found -> Background.inOrder(
                () -> read(found, inner -> {
                    if (!inner.equals(caller) && !caller.callerRun.passesThrough(inner)) {
                        inner.callerRun.set(caller, node);
                        neighbours.update();
                    }
                }),
                Runnable::run,
                listener::report));
        return file.isPresent();
    }

    /** Chooses the parameter file, or none, for every graph of this one's project. The choice is remembered. */
    public void chooseParameterFile(OpenGraph open, @Nullable Path file) {
        neighbours.chooseParameterFile(open.document.folder(), file);
    }

    public void chooseAndOpen() {
        Path folder = preferences.recentFiles().stream()
                .findFirst()
                .map(Path::getParent)
                .orElse(Path.of(""));
        dialogs.chooseFiles("Open a graph", folder, "*.grf", "*.sgrf", "*.xml").forEach(this::open);
    }

    /** Asks before it replaces what another program has written. Calls {@code then} only if the graph was saved. */
    public void save(OpenGraph open, Runnable then) {
        open.document.file().ifPresentOrElse(file -> write(open, file, then), () -> saveAs(open, then));
    }

    public void saveAs(OpenGraph open, Runnable then) {
        Document document = open.document;
        dialogs.chooseTarget(
                        "Save the graph",
                        document.file().orElse(document.folder().resolve(document.name())))
                .map(file -> String.valueOf(file.getFileName()).contains(".") ? file : Path.of(file + ".grf"))
                .ifPresent(file -> write(open, file.toAbsolutePath().normalize(), then));
    }

    public void export(OpenGraph open) {
        Graph graph = open.document.graph();
        Function<Graph, Project> projects = open.document.projects();
        dialogs.chooseTarget("Export self-contained XML", beside(open.document, "-export.xml"))
                .ifPresent(file -> Background.inOrder(
                        () -> {
                            GraphWriter.save(GraphExport.selfContained(graph, projects.apply(graph)), file);
                            return file;
                        },
                        written -> open.notice.set(Notice.info("Exported " + written)),
                        open::report));
    }

    /** A file in the document's folder, named after it. */
    public static Path beside(Document document, String ending) {
        return document.folder().resolve(document.name().replaceFirst("\\.\\w+$", "") + ending);
    }

    /** Asks about unsaved changes and a run in progress, and calls {@code then} only if the graph was closed. */
    public void close(OpenGraph open, Runnable then) {
        Runnable closing = () -> {
            open.close();
            graphs.remove(open);
            neighbours.update();
            recovery.forget(open.document);
            listener.closed(open);
            open.runner.whenIdle(then);
        };
        String name = open.document.name();
        if (open.document.isModified()) {
            listener.show(open);
            dialogs.ask("Save the changes to " + name + "?", "They are lost if you do not.", "Save", "Discard")
                    .ifPresent(answer -> {
                        if (answer.equals("Save")) {
                            save(open, closing);
                        } else {
                            closing.run();
                        }
                    });
        } else if (!open.runner.isRunning()
                || dialogs.ask(name + " is still running.", "Earlier output stays as it was.", "Cancel the run")
                        .isPresent()) {
            closing.run();
        }
    }

    public void closeAll(Runnable then) {
        graphs.keySet().stream().findFirst().ifPresentOrElse(open -> close(open, () -> closeAll(then)), () -> {
            watching.stop();
            Background.afterWrites(then);
        });
    }

    /** Reads the file off the UI thread. The result shows the graph or its fault, and must run on the UI thread. */
    private Runnable read(Path file, Consumer<OpenGraph> then) {
        try {
            Graph graph = GraphReader.read(file);
            Path folder = Project.folderOf(file);
            return () -> {
                preferences.addRecent(file);
                graphs.keySet().stream()
                        .filter(open -> open.document.file().equals(Optional.of(file)))
                        .findFirst()
                        .ifPresentOrElse(
                                open -> {
                                    then.accept(open);
                                    listener.show(open);
                                },
                                () -> {
                                    OpenGraph open = add(new Document(graph, graph, file, folder));
                                    then.accept(open);
                                    open.noticeChangedColumns();
                                });
            };
        } catch (GraphFormatException e) {
            Unreadable unreadable = new Unreadable(file, GraphReader.text(file), e.line(), e.getMessage());
            return () -> listener.mend(unreadable);
        }
    }

    public OpenGraph add(Document document) {
        document.surround(new Surroundings(neighbours.parameterFile(document.folder()), Map.of(), null));
        OpenGraph open = new OpenGraph(document, preferences);
        DiskWatch watch = new DiskWatch(open);
        graphs.put(open, watch);
        neighbours.watch(open);
        watch.poll();
        recovery.watch(open);
        listener.show(open);
        return open;
    }

    private void write(OpenGraph open, Path file, Runnable then) {
        new CodeSaving(open, dialogs, () -> writeGraph(open, file, then)).saveNext();
    }

    private void writeGraph(OpenGraph open, Path file, Runnable then) {
        Document document = open.document;
        if (document.file().isEmpty()) {
            String name = String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
            document.amend(graph -> graph.withRoot(graph.root().with("name", name)));
        }
        Graph graph = document.graph();
        Path oldFolder = document.folder();
        boolean ownFile = document.file().equals(Optional.of(file));
        boolean called = open.callerRun.caller().isPresent();
        DiskVersion replaceable = document.replaceable();
        Background.<Runnable>inOrder(
                () -> {
                    Optional<DiskVersion> changed = (ownFile ? DiskVersion.read(file) : Optional.<DiskVersion>empty())
                            .filter(found -> !found.isSameAs(replaceable) && !found.isSameAs(DiskVersion.of(graph)));
                    if (changed.isPresent()) {
                        return () -> confirmOverwrite(open, file, changed.get(), then);
                    }
                    // A subgraph's paths start in its caller's project, wherever its own file lies.
                    Path folder = called ? oldFolder : Project.folderOf(file);
                    Graph written = FilePaths.rebased(graph, oldFolder, folder);
                    GraphWriter.save(written, file);
                    return () -> {
                        if (!called) {
                            document.moveTo(folder);
                        }
                        document.savedAs(file, written);
                        Optional.ofNullable(graphs.get(open)).ifPresent(DiskWatch::withdrawQuestion);
                        preferences.addRecent(file);
                        then.run();
                    };
                },
                Runnable::run,
                message -> open.report("Not saved: " + message));
    }

    private void confirmOverwrite(OpenGraph open, Path file, DiskVersion found, Runnable then) {
        Document document = open.document;
        // The change may be this designer's own save, which was still under way.
        Optional<String> answer = found.isSameAs(document.replaceable())
                ? Optional.of(OVERWRITE)
                : dialogs.ask(
                        document.name() + " has changed on disk. Overwrite it?",
                        "The changes in the file are lost if you do.",
                        "Save as…",
                        OVERWRITE);
        if (answer.equals(Optional.of(OVERWRITE))) {
            document.mayReplace(found);
            write(open, file, then);
        } else if (answer.isPresent()) {
            saveAs(open, then);
        }
    }
}
