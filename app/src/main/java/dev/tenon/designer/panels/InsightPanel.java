package dev.tenon.designer.panels;

import dev.tenon.builtin.flags.FlagReport;
import dev.tenon.builtin.join.ask.AskingJoin;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.window.WindowJoin;
import dev.tenon.component.Declaration;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Previewer;
import dev.tenon.designer.model.Rows;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** How the selected join's rows matched, and why some did not. */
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
    private List<Object> shown = List.of();
    private String asked = "";

    InsightPanel(OpenGraph open, Runnable showData, Runnable requestPreview) {
        this.open = open;
        this.showData = showData;
        this.requestPreview = requestPreview;
        Fxml.load(this);
        open.previewer.changed.listen(this::refresh);
        open.runner.changed.listen(this::refresh);
        refresh();
    }

    /** The join whose rows are in view, or the nearest one up the master side. */
    static Optional<GraphNode> join(OpenGraph open) {
        Graph graph = open.document.graph();
        Set<String> seen = new HashSet<>();
        Optional<GraphNode> node = open.previewer.output().flatMap(output -> graph.node(output.node()));
        while (node.isPresent() && seen.add(node.get().id()) && !Nodes.isIn(Declaration.Group.JOIN, node.get())) {
            node = graph.edgeInto(new PortRef(node.get().id(), 0))
                    .flatMap(edge -> graph.node(edge.from().node()));
        }
        return node.filter(found -> Nodes.isIn(Declaration.Group.JOIN, found));
    }

    static boolean offersFix(Previewer.Report report) {
        return report.content() instanceof JoinReport joined
                && joined.lookups().stream()
                        .flatMap(lookup -> lookup.misses().stream())
                        .anyMatch(miss -> !miss.keyCleanup().isEmpty());
    }

    private void refresh() {
        GraphNode join = join(open).orElse(null);
        Previewer.Report report =
                join == null ? null : open.previewer.report(join.id()).orElse(null);
        Rows rows = open.previewer.rows();
        if (join != null && report != null) {
            show(join, report);
            return;
        }
        boolean updating = join != null && join.id().equals(asked) && rows.state() == Rows.State.LOADING;
        dim(true);
        placeholder.setVisible(!updating);
        shown = List.of();
        Widgets.show(request, join != null && rows.state() == Rows.State.ON_REQUEST);
        message.setText(
                join == null
                        ? "Select a join to see which rows matched, and why the others did not."
                        : rows.state() == Rows.State.READY
                                ? "The figures appear when the run has finished."
                                : rows.note());
    }

    private void show(GraphNode join, Previewer.Report report) {
        if (shown.equals(List.of(join.id(), report))) {
            return;
        }
        shown = List.of(join.id(), report);
        asked = join.id();
        dim(false);
        JoinFindings findings = new JoinFindings(open, join.id(), showData);
        content.getChildren()
                .setAll(Widgets.label(
                        join.label()
                                + (report.exact()
                                        ? " · all rows, counted exactly"
                                        : " · a sample of the rows; run the graph for exact figures"),
                        "muted",
                        "small"));
        if (report.content() instanceof JoinReport joined) {
            content.getChildren().addAll(findings.of(joined, report.exact()));
        } else if (report.content() instanceof AskingJoin.Report asking) {
            content.getChildren().addAll(findings.of(asking));
        } else if (report.content() instanceof WindowJoin.Report window) {
            content.getChildren().addAll(findings.of(window));
        } else if (report.content() instanceof FlagReport flags) {
            content.getChildren().addAll(new FlagFindings(open.document, join.id()).of(flags));
        }
        placeholder.setVisible(false);
    }

    /** Also takes the focus from the buttons, which are about to be replaced. */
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
