package dev.tenon.designer.canvas;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.TenonException;
import dev.tenon.designer.edit.AutoLayout;
import dev.tenon.designer.edit.Box;
import dev.tenon.designer.edit.CanvasLayout;
import dev.tenon.designer.edit.ClipboardXml;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.GraphEdge;
import java.io.File;
import java.util.Set;
import javafx.scene.input.Clipboard;

/** The commands that act on what is selected. */
public final class SelectionEdits {
    private final GraphCanvas canvas;
    private final OpenGraph open;
    private final Document document;

    SelectionEdits(GraphCanvas canvas, OpenGraph open) {
        this.canvas = canvas;
        this.open = open;
        this.document = open.document;
    }

    public void selectAll() {
        document.select(Selection.of(document.layout().boxes().keySet()));
    }

    public void delete() {
        document.edit(graph -> Nodes.remove(
                graph,
                items(),
                document.selectedEdge().map(GraphEdge::id).stream().toList()));
    }

    public void copy() {
        if (!items().isEmpty()) {
            Widgets.copy(ClipboardXml.copy(document.graph(), items(), document.folder()));
        }
    }

    public void cut() {
        copy();
        delete();
    }

    /** Copied nodes, or readers for files copied in a file manager. */
    public void paste() {
        Clipboard clipboard = Clipboard.getSystemClipboard();
        if (clipboard.hasFiles()) {
            canvas.adding()
                    .addFiles(clipboard.getFiles().stream().map(File::toPath).toList());
        } else {
            insert(requireNonNullElse(clipboard.getString(), ""));
        }
    }

    public void duplicate() {
        if (!items().isEmpty()) {
            insert(ClipboardXml.copy(document.graph(), items(), document.folder()));
        }
    }

    public void toggleEnabled() {
        document.edit(graph -> Nodes.toggleEnabled(graph, items()));
    }

    public void alignLeft() {
        document.edit(graph -> document.layout().alignedLeft(items()));
    }

    public void alignTop() {
        document.edit(graph -> document.layout().alignedTop(items()));
    }

    /** Lays out the whole graph, to suit the room that the canvas has. */
    public void arrange() {
        CanvasLayout layout = document.layout();
        Box room = canvas.viewport().room();
        Background.run(
                () -> AutoLayout.of(layout, room),
                boxes -> {
                    document.edit(graph -> document.layout().placed(boxes));
                    canvas.fit();
                },
                open::report);
    }

    private void insert(String xml) {
        try {
            ClipboardXml.Pasted pasted = ClipboardXml.paste(document.graph(), xml, document.folder());
            document.edit(graph -> pasted.graph());
            document.select(Selection.of(pasted.ids()));
            canvas.revealSelection();
        } catch (TenonException notAGraph) {
            canvas.hint("The clipboard holds no nodes");
        }
    }

    private Set<String> items() {
        return document.selection().items();
    }
}
