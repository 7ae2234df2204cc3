package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.Box;
import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.ui.Finder;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.geometry.Insets;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Rectangle;

/** The surface on which one graph is drawn and edited. */
public final class GraphCanvas extends StackPane {
    /** The least zoom that the designer chooses by itself to work at. */
    private static final double READABLE = 0.6;

    /** What the canvas needs of the window around it. */
    public interface Host {
        Finder finder();

        void showMenu(double screenX, double screenY);

        /** Moves the focus to the selection's settings. */
        void editSelection();

        void open(Path graph);

        /** Opens the subgraph that the selected node calls. False if there is none. */
        boolean openSubgraph();

        /** What an empty canvas shows. */
        Node welcome();
    }

    @FXML
    private Pane surface;

    @FXML
    private Button zoom;

    @FXML
    private Label hint;

    @FXML
    private StackPane invitation;

    private final OpenGraph open;
    private final Host host;
    private final Diagram diagram;
    private final Viewport viewport;
    private final NodeAdder adding;
    private final SelectionEdits editing;
    private final PauseTransition hinting = Widgets.delayed(4000, () -> hint.setVisible(false));

    public GraphCanvas(OpenGraph open, Host host) {
        this.open = open;
        this.host = host;
        Fxml.load(this);
        diagram = new Diagram(open);
        viewport = new Viewport(surface, diagram);
        adding = new NodeAdder(this, open);
        editing = new SelectionEdits(this, open);
        surface.getChildren().addAll(new DotGrid(viewport), diagram);
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(surface.widthProperty());
        clip.heightProperty().bind(surface.heightProperty());
        surface.setClip(clip);
        Minimap minimap = new Minimap(open.document, viewport);
        setAlignment(minimap, Pos.BOTTOM_RIGHT);
        setMargin(minimap, new Insets(12));
        getChildren().add(minimap);
        new CanvasMouse(this, surface);
        new CanvasKeys(this);
        viewport.changed.listen(() -> diagram.suit(Detail.at(viewport.zoom())));
        viewport.changed.listen(() -> zoom.setText(Math.round(viewport.zoom() * 100) + "%"));
        surface.heightProperty().addListener((property, before, now) -> {
            if (before.doubleValue() == 0) {
                Platform.runLater(this::showFirst);
            }
        });
        open.document.changed.listen(this::describe);
        open.document.selected.listen(this::describe);
        describe();
    }

    public Viewport viewport() {
        return viewport;
    }

    public NodeAdder adding() {
        return adding;
    }

    public SelectionEdits editing() {
        return editing;
    }

    @FXML
    public void fit() {
        diagram.extent().ifPresent(viewport::fit);
    }

    /** Shows the whole graph if it stays readable, and else pans to the selection. */
    public void revealSelection() {
        hiddenSelection().ifPresent(box -> {
            if (diagram.extent().orElse(box).zoomToFit(viewport.room()) > READABLE) {
                fit();
            } else {
                viewport.reveal(box);
            }
        });
    }

    /** Changes the canvas's size, and fits a graph that this has cut off. Not so while the user is at a node. */
    public void keepWholeThrough(Runnable resizing) {
        Optional<Box> whole = diagram.extent().filter(viewport::shows);
        resizing.run();
        whole.filter(box -> !viewport.shows(box)
                        && box.zoomToFit(viewport.room()) >= Detail.LEGIBLE
                        && open.document.selection().equals(Selection.NONE)
                        && !diagram.isPointedAt())
                .ifPresent(viewport::fit);
    }

    /** Pans as little as brings the one selected node or note into view. */
    public void panToSelection() {
        open.document.selection().single().flatMap(any -> hiddenSelection()).ifPresent(viewport::reveal);
    }

    /** Draws the graph now, in full detail, and gives what writes it, as SVG or else PNG, off the UI thread. */
    public Callable<Path> picture(Path file) {
        Paint background = getBackground().getFills().get(0).getFill();
        diagram.showSelection(Set.of());
        diagram.suit(Detail.FULL);
        diagram.applyCss();
        diagram.layout();
        Callable<Path> writing = file.toString().toLowerCase(Locale.ROOT).endsWith(".svg")
                ? SvgPicture.of(diagram, background, file)
                : PngPicture.of(diagram, background, file);
        diagram.suit(Detail.at(viewport.zoom()));
        diagram.redraw();
        return writing;
    }

    /** Says something briefly at the foot of the canvas. */
    public void hint(String text) {
        hint.setText(text);
        hint.setVisible(true);
        hinting.playFromStart();
    }

    Document document() {
        return open.document;
    }

    Diagram diagram() {
        return diagram;
    }

    Host host() {
        return host;
    }

    void showPort(Side side, PortRef port) {
        Graph graph = open.document.graph();
        Optional<GraphEdge> edge = side == Side.INPUT ? graph.edgeInto(port) : graph.edgeOutOf(port);
        open.document.select(edge.map(found -> Selection.ofEdge(found.id())).orElse(Selection.of(port.node())));
        if (side == Side.OUTPUT) {
            open.previewer.show(port);
        }
    }

    /** The box around the selected nodes and notes, if some of it is out of view. */
    private Optional<Box> hiddenSelection() {
        Map<String, Box> boxes = open.document.layout().boxes();
        boxes.keySet().retainAll(open.document.selection().items());
        return boxes.values().stream().reduce(Box::union).filter(box -> !viewport.shows(box));
    }

    /** A graph that is too large to read whole starts at its first node. */
    private void showFirst() {
        fit();
        if (viewport.zoom() < Detail.LEGIBLE) {
            open.document.layout().shapes().values().stream()
                    .map(NodeShape::box)
                    .reduce(Box::union)
                    .ifPresent(nodes -> viewport.fit(new Box(
                            nodes.x(),
                            nodes.y(),
                            surface.getWidth() / READABLE,
                            surface.getHeight() / READABLE / 1.25)));
        }
    }

    private void describe() {
        Document document = open.document;
        if (!document.layout().shapes().isEmpty() || !document.layout().notes().isEmpty()) {
            invitation.getChildren().clear();
        } else if (invitation.getChildren().isEmpty()) {
            invitation.getChildren().add(host.welcome());
        }
        invitation.setVisible(!invitation.getChildren().isEmpty());
        setAccessibleText("Canvas"
                + document.selectedNode()
                        .map(node -> ", " + node.label() + " selected")
                        .orElse(""));
    }

    @FXML
    void zoomIn() {
        viewport.zoomIn();
    }

    @FXML
    void zoomOut() {
        viewport.zoomOut();
    }

    @FXML
    void actualSize() {
        viewport.actualSize();
    }

    @FXML
    void dragOver(DragEvent event) {
        if (event.getDragboard().hasFiles()) {
            event.acceptTransferModes(TransferMode.COPY);
            event.consume();
        }
    }

    @FXML
    void dropped(DragEvent event) {
        Point2D point = viewport.fromScene(event.getSceneX(), event.getSceneY());
        adding.addFiles(
                event.getDragboard().getFiles().stream().map(File::toPath).toList(), point.subtract(84, 28));
        event.setDropCompleted(true);
        event.consume();
    }
}
