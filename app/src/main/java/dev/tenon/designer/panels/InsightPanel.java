package dev.tenon.designer.panels;

import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.ShownRows;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.GraphNode;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The findings of the selected node, such as how a join's rows matched and why some did not. */
public final class InsightPanel extends StackPane {
    @FXML
    private VBox content;

    @FXML
    private Node placeholder;

    @FXML
    private Label message;

    @FXML
    private Button request;

    private final OpenGraph open;
    private final Runnable showData;
    private final Runnable requestPreview;
    private @Nullable NodeFindings shown;

    /** The node whose findings were drawn last. They stay in view, dimmed, while its next preview runs. */
    private String lastNode = "";

    InsightPanel(OpenGraph open, Runnable showData, Runnable requestPreview) {
        this.open = open;
        this.showData = showData;
        this.requestPreview = requestPreview;
        Fxml.load(this);
        open.previewer.changed.listen(this::refresh);
        open.runner.changed.listen(this::refresh);
        refresh();
    }

    private void refresh() {
        NodeFindings findings = NodeFindings.inView(open).orElse(null);
        if (findings != null) {
            show(findings);
            return;
        }
        GraphNode subject = NodeFindings.subject(open).orElse(null);
        ShownRows rows = open.previewer.rows();
        boolean updating = subject != null && subject.id().equals(lastNode) && rows.state() == ShownRows.State.LOADING;
        dim(true);
        placeholder.setVisible(!updating);
        shown = null;
        Widgets.show(request, subject != null && rows.state() == ShownRows.State.ON_REQUEST);
        message.setText(
                subject == null
                        ? "Select a join to see which rows matched, and why the others did not."
                        : rows.state() == ShownRows.State.READY
                                ? "The figures appear when the run has finished."
                                : rows.note());
    }

    private void show(NodeFindings findings) {
        if (findings.equals(shown)) {
            return;
        }
        shown = findings;
        lastNode = findings.node().id();
        dim(false);
        content.getChildren()
                .setAll(Widgets.label(
                        findings.node().label()
                                + (findings.exact()
                                        ? " · all rows, counted exactly"
                                        : " · a sample of the rows; run the graph for exact figures"),
                        "muted",
                        "small"));
        content.getChildren().addAll(new FindingViews(open, findings, showData).rows());
        placeholder.setVisible(false);
    }

    /** Greys out findings that are outdated, or restores them. The focus first leaves their buttons, which are about to be replaced. */
    private void dim(boolean outdated) {
        if (content.isFocusWithin()) {
            requestFocus();
        }
        content.setDisable(outdated);
    }

    @FXML
    void preview() {
        requestPreview.run();
    }
}
