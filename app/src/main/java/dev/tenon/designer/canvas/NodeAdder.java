package dev.tenon.designer.canvas;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.designer.edit.Box;
import dev.tenon.designer.edit.CanvasLayout;
import dev.tenon.designer.edit.Edges;
import dev.tenon.designer.edit.FileSeries;
import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.Notes;
import dev.tenon.designer.edit.Readers;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.Notice;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.ui.Finder;
import dev.tenon.designer.ui.Icons;
import dev.tenon.designer.ui.SearchText;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.geometry.Point2D;

/** The ways to add nodes, edges and notes other than by dragging. */
public final class NodeAdder {
    /** The palette's order: the everyday components in the order of a job, then the others by group, with those that need code last. */
    public static final Comparator<Declaration> BY_GROUP = Comparator.<Declaration, Boolean>comparing(
                    declaration -> !declaration.everyday())
            .thenComparingInt(declaration -> switch (declaration.group()) {
                case READ -> 0;
                case JOIN -> 1;
                case SHAPE -> 2;
                case WRITE -> 3;
                case ROUTE -> 4;
            })
            .thenComparing(declaration -> declaration.group() != Declaration.Group.JOIN
                    && declaration.firstOfKind(Attribute.Kind.CODE).isPresent());

    private final GraphCanvas canvas;
    private final OpenGraph open;
    private final Document document;

    NodeAdder(GraphCanvas canvas, OpenGraph open) {
        this.canvas = canvas;
        this.open = open;
        this.document = open.document;
    }

    /** A finder's entry for each component, and each subgraph of the project, that passes the test. */
    public List<Finder.Entry> components(Predicate<Declaration> wanted, Consumer<Declaration> action) {
        return Stream.concat(Catalog.installed().declarations().sorted(BY_GROUP), open.subgraphComponents().stream())
                .filter(wanted)
                .map(declaration -> new Finder.Entry(
                        SearchText.of(declaration),
                        () -> Icons.tile(declaration, 22),
                        () -> action.accept(declaration)))
                .toList();
    }

    /** A writer of a file or a table is named "Result", which also names its file; any other node has its title. */
    static String nameFor(Declaration declaration) {
        boolean stores = declaration.dataFile().isPresent()
                || declaration.firstOfKind(Attribute.Kind.CONNECTION).isPresent();
        return declaration.group() == Declaration.Group.WRITE && stores ? "Result" : declaration.title();
    }

    /** Adds a component after the selected node, into the selected edge, or else in the middle of the view. */
    public void add(Declaration declaration) {
        GraphNode node = Nodes.create(document.graph(), declaration, nameFor(declaration));
        CanvasLayout layout = document.layout();
        GraphEdge edge = document.selectedEdge().orElse(null);
        List<PortRef> sources = sourcesFor(declaration);
        if (edge != null && Edges.canSplice(document.graph(), node)) {
            Box source = layout.shape(edge.from().node()).box();
            add(
                    node,
                    graph -> Edges.splice(
                            Nodes.put(graph, node, source.right() + CanvasLayout.GAP, source.y()),
                            edge.id(),
                            node.id()));
        } else if (!sources.isEmpty()) {
            add(node, graph -> {
                Graph result = Nodes.addAfter(graph, node, sources.get(0));
                for (int port = 1;
                        port < sources.size() && declaration.input(port).isPresent();
                        port++) {
                    result = Edges.connect(result, sources.get(port), new PortRef(node.id(), port));
                }
                return result;
            });
            PortRef source = sources.get(0);
            layout.shape(source.node())
                    .freeOrFirst(Side.OUTPUT)
                    .filter(slot -> slot.number() > 0 && !slot.spare())
                    .ifPresent(slot -> canvas.hint("It takes the output “" + slot.label() + "” of "
                            + Nodes.label(document.graph(), source.node()) + ", the first that is free"));
        } else {
            Point2D place = declaration.inputs().isEmpty() ? readersPlace() : middle();
            add(node, graph -> Nodes.add(graph, node, place.getX(), place.getY()));
        }
    }

    /** Asks by name for a component to {@link #add(Declaration) add}. */
    public void offer() {
        find("Add a component", components(any -> true, this::add), middle());
    }

    /** Asks for a free input to feed from the selected node. */
    public void offerConnections() {
        List<Finder.Entry> entries = new ArrayList<>();
        document.selectedNode().ifPresent(source -> {
            for (NodeShape.Slot output : document.layout().shape(source.id()).outputs()) {
                document.layout()
                        .shapes()
                        .forEach((target, shape) -> shape.inputs().forEach(input -> {
                            PortRef from = new PortRef(source.id(), output.number());
                            PortRef to = new PortRef(target, input.number());
                            if (Edges.refusal(document.graph(), from, to).isEmpty()) {
                                entries.add(Finder.Entry.of(
                                        Nodes.label(document.graph(), target) + " · " + input.label(),
                                        "from " + output.label(),
                                        () -> {
                                            document.edit(graph -> Edges.connect(graph, from, to));
                                            document.select(Selection.of(target));
                                        }));
                            }
                        }));
            }
        });
        if (entries.isEmpty()) {
            canvas.hint("Select a node that has an output; another needs a free input");
        } else {
            find("Connect to", entries, middle());
        }
    }

    public void addNote() {
        String id = document.graph().freshId("Note");
        Box place = document.layout().free(new Box(middle().getX(), middle().getY(), 240, 96));
        document.edit(graph -> Notes.add(graph, id, place.x(), place.y()));
        document.select(Selection.of(id));
        canvas.revealSelection();
        canvas.host().editSelection();
    }

    public void addFiles(List<Path> files) {
        addFiles(files, readersPlace());
    }

    /** Makes a reader for each data file, one below the other, and opens each graph file. */
    void addFiles(List<Path> files, Point2D corner) {
        List<Path> data = files.stream()
                .filter(file -> !file.toString().matches(".*\\.s?grf"))
                .toList();
        files.stream().filter(file -> !data.contains(file)).forEach(canvas.host()::open);
        if (!data.isEmpty()
                && document.file().isEmpty()
                && document.graph().nodes().isEmpty()) {
            document.moveTo(
                    requireNonNull(data.get(0).toAbsolutePath().normalize().getParent()));
        }
        Graph result = document.graph();
        double y = corner.getY();
        List<GraphNode> readers = new ArrayList<>();
        for (Path file : data) {
            GraphNode reader = Readers.nodeFor(result, file, document.folder()).orElse(null);
            if (reader == null) {
                open.report("Tenon cannot tell how to read " + file.getFileName() + ". It knows "
                        + String.join(", ", Readers.endings()) + "; for others, add a reader and name the file in it.");
            } else {
                result = Nodes.add(result, reader, corner.getX(), y);
                y += 2 * NodeShape.HEADER + 16;
                readers.add(reader);
            }
        }
        if (!readers.isEmpty()) {
            Graph added = result;
            add(readers.get(readers.size() - 1), graph -> added);
            FileSeries.among(readers).ifPresent(this::offerToStack);
        }
    }

    private void offerToStack(FileSeries series) {
        open.notice.set(Notice.info(
                series.readers().size() + " files are named like parts of one table. One reader can stack every "
                        + series.glob() + ", also those that come later.",
                new Notice.Action("Read them as one", () -> {
                    open.notice.set(null);
                    document.edit(series::stack);
                    document.select(Selection.of(series.readers().get(0)));
                    canvas.revealSelection();
                })));
    }

    void offerAt(Point2D point) {
        find(
                "Add a component",
                components(any -> true, declaration -> {
                    if (document.selectedEdge().isPresent()) {
                        add(declaration);
                    } else {
                        GraphNode node = Nodes.create(document.graph(), declaration, nameFor(declaration));
                        add(
                                node,
                                graph ->
                                        Nodes.add(graph, node, point.getX() - 84, point.getY() - NodeShape.HEADER / 2));
                    }
                }),
                point);
    }

    /** For an edge that was let go on the empty canvas. */
    void offerAfter(PortRef output, Point2D point) {
        find(
                "Send the rows to",
                components(declaration -> !declaration.inputs().isEmpty(), declaration -> {
                    GraphNode node = Nodes.create(document.graph(), declaration, nameFor(declaration))
                            .inPhase(document.graph()
                                    .node(output.node())
                                    .orElseThrow()
                                    .phase());
                    add(
                            node,
                            graph -> Edges.connect(
                                    Nodes.add(graph, node, point.getX(), point.getY() - NodeShape.HEADER / 2),
                                    output,
                                    new PortRef(node.id(), 0)));
                }),
                point);
    }

    void add(GraphNode node, UnaryOperator<Graph> addition) {
        document.edit(addition);
        document.select(Selection.of(node.id()));
        canvas.revealSelection();
        canvas.requestFocus();
    }

    /** An output of each selected node, from the top down. */
    private List<PortRef> sourcesFor(Declaration declaration) {
        CanvasLayout layout = document.layout();
        return document.selection().items().stream()
                .filter(id -> !declaration.inputs().isEmpty() && layout.shapes().containsKey(id))
                .sorted(Comparator.comparingDouble(id -> layout.shape(id).box().y()))
                .flatMap(id ->
                        layout.shape(id).freeOrFirst(Side.OUTPUT).map(slot -> new PortRef(id, slot.number())).stream())
                .toList();
    }

    private void find(String prompt, List<Finder.Entry> entries, Point2D point) {
        canvas.host().finder().open(prompt, entries, canvas.viewport().toScene(point.getX(), point.getY()));
    }

    private Point2D readersPlace() {
        Box visible = canvas.viewport().visible();
        return new Point2D(visible.x() + 32, CanvasLayout.snapped(visible.y() + 80));
    }

    private Point2D middle() {
        Box visible = canvas.viewport().visible();
        return new Point2D(visible.centerX() - 84, visible.y() + visible.height() / 4);
    }
}
