package dev.tenon.designer.inspector;

import dev.tenon.component.Declaration;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.Notes;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Icons;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import java.util.List;
import java.util.Set;
import javafx.event.ActionEvent;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The settings of the selected node, edge or note, or of the graph while nothing is selected. */
public final class Inspector extends VBox {
    /** The style class of a field that writes to the graph only on Enter or when the focus leaves. */
    static final String COMMITTED = "committed";

    @FXML
    private StackPane icon;

    @FXML
    private TextField name;

    @FXML
    private Label kind;

    private final SteadyScroll scroll = new SteadyScroll();

    private final OpenGraph open;
    private final Document document;
    private final Dialogs dialogs;
    private final Runnable widen;
    private final Editor naming;
    private List<Object> subject = List.of();
    private Editor form = new Form();

    public Inspector(OpenGraph open, Dialogs dialogs, Runnable widen) {
        this.open = open;
        this.document = open.document;
        this.dialogs = dialogs;
        this.widen = widen;
        Fxml.load(this);
        setVgrow(scroll, Priority.ALWAYS);
        getChildren().add(scroll);
        naming = Controls.text(
                document,
                name,
                "Name",
                this::title,
                text -> document.selectedNode()
                        .ifPresent(
                                node -> document.type(name, graph -> graph.withSetting(node.id(), "guiName", text))));
        name.setOnAction(event -> getScene().lookup("#canvas").requestFocus());
        document.changed.listen(this::refresh);
        document.selected.listen(this::refresh);
        open.checker.checked.listen(this::refresh);
        sceneProperty().addListener((property, before, scene) -> {
            if (subject.isEmpty()) {
                refresh();
            }
        });
        open.previewer.changed.listen(() -> form.refresh());
        refresh();
    }

    @Override
    public void requestFocus() {
        goTo("", 0);
    }

    /** Writes what is still being typed to the graph, before it is saved or run. */
    public void commit() {
        if (getScene() != null
                && getScene().getFocusOwner() instanceof TextField field
                && field.getStyleClass().contains(COMMITTED)) {
            field.fireEvent(new ActionEvent());
        }
    }

    public void rename() {
        if (name.isEditable()) {
            name.requestFocus();
            name.selectAll();
        }
    }

    /** Moves the focus to a setting, and to a line of its code. */
    public void goTo(String attribute, int line) {
        applyCss();
        layout();
        scroll.slideBack();
        if (form instanceof NodeForm node) {
            node.goTo(attribute, line);
        } else {
            form.goTo(line);
        }
    }

    @FXML
    void widen() {
        widen.run();
    }

    private void refresh() {
        // No form is made before the inspector is first needed, which keeps that out of the window's start.
        if (subject.isEmpty() && getScene() == null && document.selection().equals(Selection.NONE)) {
            return;
        }
        GraphNode node = document.selectedNode().orElse(null);
        List<Object> now = List.of(
                document.selection(),
                node == null
                        ? ""
                        : node.type()
                                + document.graph().edgesInto(node.id()).stream()
                                        .map(edge -> edge.to() + edge.from().node())
                                        .toList(),
                document.selectedEdge().map(edge -> edge.from().toString()).orElse(""));
        if (!now.equals(subject)) {
            subject = now;
            // Removing the old form can make its fields commit and so call this method again. By then form must be the
            // new one.
            form = build(node);
            Region view = Widgets.styled((Region) form.view(), "form");
            view.setMinHeight(USE_PREF_SIZE);
            name.setEditable(node != null);
            name.setMouseTransparent(node == null);
            name.setFocusTraversable(node != null);
            scroll.show(view);
        }
        naming.refresh();
        form.refresh();
    }

    private String title() {
        Graph graph = document.graph();
        Set<String> items = document.selection().items();
        return document.selectedNode()
                .map(node -> node.settings().getOrDefault("guiName", node.id()))
                .or(() -> document.selectedEdge()
                        .map(edge -> Nodes.label(graph, edge.from().node()) + " → "
                                + Nodes.label(graph, edge.to().node())))
                .orElse(items.isEmpty() ? document.name() : items.size() == 1 ? "Note" : items.size() + " selected");
    }

    private Editor build(@Nullable GraphNode node) {
        if (node != null) {
            Declaration declaration = Nodes.declaration(node).orElse(null);
            icon.getChildren().setAll(Icons.tile(declaration, 32));
            kind.setText(declaration == null ? node.type() : declaration.title());
            kind.setTooltip(declaration == null ? null : Widgets.tooltip(declaration.help()));
            return new NodeForm(open, node, dialogs);
        }
        kind.setTooltip(null);
        Selection selection = document.selection();
        GraphEdge edge = document.selectedEdge().orElse(null);
        if (edge != null) {
            head(Feather.ARROW_RIGHT, "Edge " + edge.id());
            return new Form().add(new SchemaEditor(open, edge.from()));
        }
        if (selection.items().isEmpty()) {
            head(Feather.SHARE_2, "Graph");
            return descriptionForm()
                    .add(new ParametersEditor(open))
                    .add(GlobalsEditor.connections(open))
                    .add(GlobalsEditor.sequences(open))
                    .add(GlobalsEditor.lookupTables(open));
        }
        head(selection.single().isPresent() ? Feather.EDIT_3 : Feather.LAYERS, "On the canvas");
        return selection
                .single()
                .map(this::noteForm)
                .orElseGet(() -> new Form()
                        .add(Widgets.row(
                                Widgets.button(
                                        "Align in a column",
                                        () -> document.edit(
                                                graph -> document.layout().alignedLeft(selection.items()))),
                                Widgets.button(
                                        "Align in a row",
                                        () -> document.edit(
                                                graph -> document.layout().alignedTop(selection.items())))))
                        .add(Widgets.paragraph(
                                "Click a join in the palette to connect it to these nodes. The top one becomes its master.",
                                "muted")));
    }

    private Form descriptionForm() {
        TextArea text = new TextArea();
        text.setWrapText(true);
        text.setPrefRowCount(3);
        text.setPromptText("What this job does");
        return new Form()
                .add(Controls.text(
                        document,
                        text,
                        "Description",
                        () -> document.graph().root().setting("description"),
                        typed -> document.type(
                                text,
                                graph -> graph.withRoot(
                                        graph.root().with("description", typed.isEmpty() ? null : typed)))));
    }

    private Form noteForm(String id) {
        TextArea text = new TextArea();
        text.setWrapText(true);
        return new Form()
                .add(Controls.text(
                        document,
                        text,
                        "The note's text",
                        () -> Notes.find(document.graph(), id)
                                .map(note -> note.setting("text"))
                                .orElse(""),
                        typed -> document.type(text, graph -> Notes.withText(graph, id, typed))));
    }

    private void head(Feather glyph, String subtitle) {
        StackPane tile = Widgets.styled(new StackPane(new FontIcon(glyph)), "icon-tile", Icons.styleOf(null));
        tile.setMinSize(32, 32);
        tile.setMaxSize(32, 32);
        icon.getChildren().setAll(tile);
        kind.setText(subtitle);
    }
}
