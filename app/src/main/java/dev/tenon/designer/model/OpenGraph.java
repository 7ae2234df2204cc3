package dev.tenon.designer.model;

import dev.tenon.component.Declaration;
import dev.tenon.component.Level;
import dev.tenon.component.spi.Databases;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.designer.edit.ChangedColumns;
import dev.tenon.designer.edit.ColumnEdits;
import dev.tenon.designer.edit.Edges;
import dev.tenon.designer.edit.Extraction;
import dev.tenon.designer.edit.FieldRename;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.Subgraphs;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** A document with everything that works on it while it is open. */
public final class OpenGraph {
    public final Document document;
    public final Preferences preferences;

    /** By connection, the tables that the user has had listed. */
    public final Map<String, List<Databases.Table>> tables = new HashMap<>();

    public final GraphChecker checker;
    public final Log log = new Log();
    public final Runner runner;
    public final Previewer previewer;
    public final LatestResults results;
    public final Searches searches = new Searches();
    public final RowBrowser browser = new RowBrowser(searches, this::report);
    public final Tracer tracer;
    public final Assistant assistant;
    public final LinkedFiles linked;
    public final CallerRun callerRun = new CallerRun();

    /** The subgraphs and parameter files of its project, as they were last listed. */
    public final ObjectProperty<ProjectFiles> projectFiles = new SimpleObjectProperty<>(ProjectFiles.NONE);

    public final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();

    public OpenGraph(Document document, Preferences preferences) {
        this.preferences = preferences;
        this.document = document;
        this.checker = new GraphChecker(document);
        this.runner = new Runner(document, log, checker::foundFields);
        PreviewCache previews = new PreviewCache();
        this.previewer = new Previewer(document, checker, runner, previews, callerRun);
        this.results = new LatestResults(document, runner, previews, callerRun);
        this.tracer = new Tracer(document, checker, runner, searches);
        previewer.changed.listen(() -> browser.show(previewer.rows().source()));
        this.assistant = new Assistant(document, checker);
        this.linked = new LinkedFiles(this);
    }

    /** Lists the project's files again, in the background. */
    public void listProjectFiles() {
        Path folder = document.folder();
        Background.run(
                () -> ProjectFiles.in(folder),
                found -> {
                    if (!found.equals(projectFiles.get())) {
                        projectFiles.set(found);
                    }
                },
                keptAsListed -> {});
    }

    /** A component for each subgraph of the project, other than this graph itself. */
    public List<Declaration> subgraphComponents() {
        return projectFiles.get().subgraphs().stream()
                .filter(file -> !document.file().equals(Optional.of(file)))
                .map(file -> Subgraphs.declaration(file, document.folder()))
                .toList();
    }

    /** Saves the selected nodes as a new subgraph, and puts a node that calls it in their place, as one undo step. */
    public void extract(Path file) {
        Graph graph = document.graph();
        Set<String> selected = document.selection().items();
        Path folder = document.folder();
        Background.inOrder(
                () -> {
                    Extraction made = Extraction.of(graph, selected, file, folder);
                    if (Files.exists(file)) {
                        throw new TenonException(file.getFileName() + " exists already. Choose another name.");
                    }
                    GraphWriter.save(made.subgraph(), file);
                    return made;
                },
                made -> {
                    if (graph.equals(document.graph())) {
                        document.edit(any -> made.caller());
                        document.select(Selection.of(made.node()));
                    } else {
                        report(file.getFileName()
                                + " is saved, but this graph keeps its nodes, since it was edited meanwhile.");
                    }
                    listProjectFiles();
                },
                this::report);
    }

    /** Renames a field where it is made and everywhere downstream, as one undo step. */
    public void renameField(PortRef output, String from, String to, Consumer<String> refused) {
        editWithPlan(plan -> FieldRename.apply(plan, output, from, to), refused);
    }

    /** See {@link PlannedEdit}. The plan has the fields that the check has seen nodes find in their data. */
    public void editWithPlan(Function<Plan, Graph> change, Consumer<String> refused) {
        Map<String, Schema> found = checker.foundFields();
        PlannedEdit.apply(document, plan -> change.apply(plan.assuming(found)), refused);
    }

    /** Makes an edit of a column's menu as one undo step, and selects the node that does the work. */
    public void editColumn(PortRef output, String column, Function<ColumnEdits, ColumnEdits.Edited> edit) {
        Map<String, Schema> found = checker.foundFields();
        Function<Graph, Project> projects = document.projects();
        Function<Graph, Plan> planner =
                graph -> Plan.of(graph, projects.apply(graph)).assuming(found);
        PlannedEdit.apply(
                document,
                graph -> edit.apply(new ColumnEdits(graph, planner, output, column)),
                edited -> {
                    document.edit(any -> edited.graph());
                    document.select(Selection.of(edited.node()));
                },
                this::report);
    }

    /** Saves the columns that readers' files now have, as one undo step. */
    public void mend(List<ChangedColumns> changes, Function<ChangedColumns, Map<String, String>> standIns) {
        notice.set(null);
        document.edit(graph -> {
            Graph mended = graph;
            for (ChangedColumns change : changes) {
                mended = change.mend(mended, standIns.apply(change));
            }
            return mended;
        });
    }

    /** Tells of readers whose files no longer have the saved fields, unless there is other news or the user has begun to edit. */
    void noticeChangedColumns() {
        Graph graph = document.graph();
        Function<Graph, Project> projects = document.projects();
        Background.run(
                () -> {
                    Plan plan = Plan.of(graph, projects.apply(graph));
                    return graph.nodes().stream()
                            .flatMap(node -> ChangedColumns.of(plan, projects, node.id()).stream())
                            .toList();
                },
                changes -> {
                    if (!changes.isEmpty() && notice.get() == null && graph.equals(document.graph())) {
                        notice.set(new Notice(
                                Level.WARNING,
                                changes.stream()
                                        .map(change -> "The columns of " + Nodes.label(graph, change.reader())
                                                + " have changed. " + change.describe())
                                        .collect(Collectors.joining("\n")),
                                List.of(
                                        new Notice.Action(
                                                changes.size() == 1
                                                        ? changes.get(0).mending()
                                                        : "Mend all",
                                                () -> mend(changes, ChangedColumns::standIns)),
                                        new Notice.Action(
                                                "Show the reader",
                                                () -> document.select(Selection.of(
                                                        changes.get(0).reader()))))));
                    }
                },
                listedAsAProblem -> {});
    }

    /** Outdates the rows of a node and of all that follow it, because the designer has changed a file that it reads. */
    public void fileChangedFor(String node) {
        runner.outdate(Edges.downstream(document.graph(), node));
        previewer.restart();
    }

    /** Outdates what the last run found in files that have changed since, and says so. */
    public void noticeChangedFiles() {
        runner.lookForChangedFiles(node -> {
            fileChangedFor(node);
            notice.set(Notice.info("A file of " + Nodes.label(document.graph(), node)
                    + " has changed since the last run. Run again for exact figures."));
        });
    }

    public void report(String error) {
        notice.set(Notice.error(error));
    }

    /** Cancels the run, the preview and any search through rows. */
    public void cancel() {
        runner.cancel();
        previewer.cancel();
        searches.cancel();
    }

    /** Also deletes the rows that were kept. */
    void close() {
        cancel();
        runner.discardRows();
    }
}
