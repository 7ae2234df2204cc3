package dev.tenon.designer.model;

import dev.tenon.designer.edit.CanvasLayout;
import dev.tenon.designer.edit.FilePaths;
import dev.tenon.designer.edit.NodeSignatures;
import dev.tenon.designer.edit.PlainPasswords;
import dev.tenon.designer.edit.RowSettings;
import dev.tenon.designer.edit.Subgraphs;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One graph under edit. Every change goes through {@link #edit}, {@link #type} or {@link #amend}. */
public final class Document {
    /** The graph or its file has changed. */
    public final Signal changed = new Signal();

    /** The selection has changed. */
    public final Signal selected = new Signal();

    private final History history = new History();
    private final List<BiConsumer<Graph, Graph>> editListeners = new ArrayList<>();
    private final Map<String, String> passwords = new HashMap<>();
    private CanvasLayout layout;
    private Map<String, Long> signatures;
    private @Nullable Graph saved;
    private DiskVersion replaceable;
    private @Nullable Path file;
    private Path folder;
    private Selection selection = Selection.NONE;
    private Surroundings surroundings = Surroundings.NONE;
    private Map<String, Subgraphs.Ports> ports = Map.of();

    /**
     * @param saved what the file holds; null if that is not known
     * @param folder where relative paths start
     */
    public Document(Graph graph, @Nullable Graph saved, @Nullable Path file, Path folder) {
        this.layout = new CanvasLayout(graph);
        this.signatures = NodeSignatures.of(graph);
        this.saved = saved;
        this.replaceable = saved == null ? DiskVersion.UNKNOWN : DiskVersion.of(saved);
        this.file = file;
        this.folder = folder;
    }

    /** A graph that the user has made of the text of a file that is not well-formed. */
    public static Document mended(Graph graph, Workspace.Unreadable source, Path folder) {
        Document document = new Document(graph, null, source.file(), folder);
        document.mayReplace(DiskVersion.ofText(source.text()));
        return document;
    }

    public Graph graph() {
        return layout.graph();
    }

    public CanvasLayout layout() {
        return layout;
    }

    /** See {@link NodeSignatures}. */
    public Map<String, Long> signatures() {
        return signatures;
    }

    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /** Where relative paths start. For a subgraph that was opened from its caller, that is the caller's folder. */
    public Path folder() {
        Surroundings.Call call = surroundings.call();
        return call == null ? folder : call.folder();
    }

    public String name() {
        return file == null ? "Untitled.grf" : String.valueOf(file.getFileName());
    }

    public boolean isModified() {
        return !graph().equals(saved);
    }

    public Selection selection() {
        return selection;
    }

    public Optional<GraphNode> selectedNode() {
        return selection.single().flatMap(graph()::node);
    }

    public Optional<GraphEdge> selectedEdge() {
        return Optional.ofNullable(selection.edge()).flatMap(graph()::edge);
    }

    public void select(Selection wanted) {
        Selection valid = wanted.within(layout);
        if (!valid.equals(selection)) {
            selection = valid;
            history.endTyping();
            selected.fire();
        }
    }

    /** One undo step. */
    public void edit(UnaryOperator<Graph> change) {
        type(null, change);
    }

    /** As {@link #edit}, but keystrokes that follow one another in the same field make one undo step. */
    public void type(@Nullable Object field, UnaryOperator<Graph> change) {
        Graph before = graph();
        Graph after = RowSettings.afterEdit(before, change.apply(before));
        if (!after.equals(before)) {
            history.record(version(), field);
            show(after);
            editListeners.forEach(listener -> listener.accept(before, after));
        }
    }

    /** Whether the last edit was a keystroke, which more may follow. */
    boolean isTyping() {
        return history.isTyping();
    }

    public void endTyping() {
        history.endTyping();
    }

    /** Changes the graph without a new undo step, so that one undo takes back this change and the last edit. */
    public void amend(UnaryOperator<Graph> change) {
        Graph after = RowSettings.afterEdit(graph(), change.apply(graph()));
        if (!after.equals(graph())) {
            show(after);
        }
    }

    /** The listener gets the graph before and after each of the user's edits, but not after undo or redo. */
    public void onEdit(BiConsumer<Graph, Graph> listener) {
        editListeners.add(listener);
    }

    public boolean canUndo() {
        return history.canUndo();
    }

    public boolean canRedo() {
        return history.canRedo();
    }

    public void undo() {
        history.undo(version()).ifPresent(this::restore);
    }

    public void redo() {
        history.redo(version()).ifPresent(this::restore);
    }

    /** Values of parameters that are kept in memory and never saved. */
    public Map<String, String> passwords() {
        return Map.copyOf(passwords);
    }

    public void rememberPassword(String parameter, String password) {
        if (password.isEmpty()) {
            passwords.remove(parameter);
        } else {
            passwords.put(parameter, password);
        }
        changed.fire();
    }

    /** Moves the passwords that the graph holds as plain text into memory. One that the user has typed wins. */
    public Set<String> takePasswordsOut() {
        PlainPasswords found = new PlainPasswords(graph());
        found.values().forEach(passwords::putIfAbsent);
        edit(graph -> found.without());
        return new TreeSet<>(found.values().keySet());
    }

    /** A function that reads a graph's parameters and linked files. Get it on the UI thread, and call it off that thread. */
    public Function<Graph, Project> projects() {
        Surroundings current = surroundings;
        Path currentFolder = folder;
        Map<String, String> overrides = passwords();
        return graph -> current.project(graph, currentFolder, overrides);
    }

    /** The parameter file that checks, previews and runs use. */
    public Optional<Path> parameterFile() {
        return Optional.ofNullable(surroundings.parameterFile());
    }

    /** The files of the subgraphs that runs here take from the window, since they have unsaved changes. */
    public Set<Path> unsavedSubgraphs() {
        return surroundings.unsaved().keySet();
    }

    Surroundings surroundings() {
        return surroundings;
    }

    void surround(Surroundings now) {
        if (!now.equals(surroundings)) {
            surroundings = now;
            show(graph());
        }
    }

    /** Draws the nodes that call subgraphs with these ports. */
    void showPorts(Map<String, Subgraphs.Ports> now) {
        if (!now.equals(ports)) {
            ports = now;
            show(graph());
        }
    }

    /** Makes relative paths start elsewhere, in every version, so that each still means the same file. */
    public void moveTo(Path newFolder) {
        Path old = folder;
        if (!old.equals(newFolder)) {
            folder = newFolder;
            history.rewrite(graph -> FilePaths.rebased(graph, old, newFolder));
            show(FilePaths.rebased(graph(), old, newFolder));
        }
    }

    void savedAs(Path newFile, Graph written) {
        file = newFile;
        saved = written;
        replaceable = DiskVersion.of(written);
        history.endTyping();
        changed.fire();
    }

    /** Takes what another program has written. Undo brings the earlier version back. */
    void reload(Graph onDisk) {
        history.record(version(), null);
        saved = onDisk;
        replaceable = DiskVersion.of(onDisk);
        show(onDisk);
    }

    /** Notes that the file now holds another graph, or null for none that can be read. The edited graph stays. */
    void diverge(@Nullable Graph onDisk) {
        saved = onDisk;
        changed.fire();
    }

    /** The file content that a save may overwrite without asking: what the edits began from, or what the user chose to discard. */
    DiskVersion replaceable() {
        return replaceable;
    }

    void mayReplace(DiskVersion version) {
        replaceable = version;
    }

    boolean wasSavedAs(Graph graph) {
        return graph.equals(saved);
    }

    private History.Version version() {
        return new History.Version(graph(), selection);
    }

    private void restore(History.Version version) {
        show(version.graph());
        select(version.selection());
    }

    private void show(Graph graph) {
        layout = new CanvasLayout(graph, ports);
        signatures = NodeSignatures.of(graph, surroundings.signature());
        select(selection);
        changed.fire();
    }
}
