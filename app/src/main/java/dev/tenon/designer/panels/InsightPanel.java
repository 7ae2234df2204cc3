package dev.tenon.designer.panels;

import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.ShownRows;
import dev.tenon.designer.review.ReviewPane;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.GraphNode;
import java.util.List;
import java.util.Optional;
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
    private @Nullable ReviewPane review;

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
        if (subject == null || !subject.id().equals(lastNode)) {
            closeReview();
        }
        placeholder.setVisible(!updating && (review == null || rows.state() != ShownRows.State.ON_REQUEST));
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
        String extent = findings.exact()
                ? "all rows, counted exactly"
                : "a sample of the rows; run the graph for exact figures";
        List<Node> rows = new FindingViews(open, findings, showData).rows();
        content.getChildren().clear();
        findings.review().ifPresentOrElse(review -> reviewOf(lastNode).show(review, extent, rows), () -> {
            closeReview();
            content.getChildren().add(Widgets.label(findings.node().label() + " · " + extent, "muted", "small"));
            content.getChildren().addAll(rows);
        });
        placeholder.setVisible(false);
    }

    /** The pane stays while the node does, so that the user can go on deciding while the next preview runs. */
    private ReviewPane reviewOf(String node) {
        ReviewPane pane = review;
        if (pane == null || !pane.node().equals(node)) {
            closeReview();
            pane = new ReviewPane(open, node);
            getChildren().add(getChildren().indexOf(placeholder), pane);
            review = pane;
        }
        return pane;
    }

    private void closeReview() {
        Optional.ofNullable(review).ifPresent(getChildren()::remove);
        review = null;
    }

    /** Gives the keys to the list of doubtful pairs, if there is one. */
    void focusReview() {
        Optional.ofNullable(review).ifPresent(ReviewPane::requestFocus);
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
