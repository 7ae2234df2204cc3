package dev.tenon.designer.panels;

import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.Subgraphs;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.rows.RowFilter;
import dev.tenon.rows.ValueTrace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Asks for a value, and lists where its rows left the job and how many each edge has. A click shows those rows. */
final class TracePane extends VBox {
    private final OpenGraph open;
    private final TextField value = Widgets.growing(new TextField());
    private final VBox findings = Widgets.styled(Widgets.column(), "trace-findings");

    TracePane(OpenGraph open, Runnable close) {
        this.open = open;
        setId("trace");
        getStyleClass().add("side-pane");
        value.setId("trace-value");
        value.setPromptText("Where did this value go?");
        value.setAccessibleText("The value to trace");
        value.setOnAction(event -> {
            if (!value.getText().isEmpty()) {
                open.tracer.trace(value.getText(), "");
            }
        });
        ScrollPane scroll = new ScrollPane(findings);
        scroll.setFitToWidth(true);
        setVgrow(scroll, Priority.ALWAYS);
        getChildren()
                .addAll(
                        Widgets.styled(
                                Widgets.row(value, Widgets.iconButton(Feather.X, "Stop tracing", close)), "panel-bar"),
                        scroll);
        open.tracer.changed.listen(this::refresh);
        refresh();
    }

    @Override
    public void requestFocus() {
        value.requestFocus();
    }

    private void refresh() {
        if (!value.isFocused()) {
            value.setText(open.tracer.value().map(RowFilter.Holds::value).orElse(""));
        }
        List<Node> lines = new ArrayList<>();
        if (!open.tracer.pickedField().isEmpty()) {
            lines.add(fieldChoice());
        }
        if (open.tracer.value().isEmpty()) {
            lines.add(Widgets.paragraph(
                    "Type a value, such as an order's number, and press Enter. Every edge then shows how many of its rows have a field that equals it.",
                    "muted"));
        } else if (open.tracer.result().isEmpty()) {
            lines.add(Widgets.paragraph(open.tracer.status(), "muted"));
        }
        if (open.tracer.needsRows()) {
            lines.add(Widgets.button("Read all rows, without writing", open.runner::readAll));
        }
        open.tracer.result().ifPresent(trace -> lines.addAll(findings(trace)));
        findings.getChildren().setAll(lines);
    }

    private Node fieldChoice() {
        CheckBox limited = new CheckBox("Only in fields named " + open.tracer.pickedField());
        limited.setMnemonicParsing(false);
        limited.setSelected(open.tracer
                .value()
                .filter(traced -> !traced.fieldName().isEmpty())
                .isPresent());
        limited.setOnAction(event -> open.tracer.limitToField(limited.isSelected()));
        return limited;
    }

    private List<Node> findings(ValueTrace trace) {
        Graph graph = open.document.graph();
        List<Node> lines = new ArrayList<>();
        boolean whole = trace.hits().values().stream().allMatch(ValueTrace.Hits::whole);
        if (trace.hits().values().stream().allMatch(hits -> hits.rows() == 0)) {
            lines.add(Widgets.paragraph(
                    (whole ? "No row" : "None of the rows that were kept") + " has a field that equals “"
                            + trace.wanted().value() + "”. Text must agree exactly, also in letter case and spaces.",
                    "muted"));
            return lines;
        }
        for (ValueTrace.Exit exit : trace.exits()) {
            Button node = Widgets.link(Nodes.label(graph, exit.node()), () -> show(exit.node(), exit.rows(), trace));
            lines.add(Widgets.styled(
                    new VBox(node, Widgets.paragraph((exit.what() + ". " + exit.why()).strip(), "trace-reason")),
                    "trace-exit"));
        }
        if (trace.exits().isEmpty() && whole) {
            lines.add(Widgets.paragraph("No row with this value was set aside.", "trace-reason"));
        }
        List<PortRef> sourcesFirst = List.copyOf(trace.hits().keySet());
        graph.edges().stream()
                .sorted(Comparator.comparingInt(edge -> sourcesFirst.indexOf(edge.from())))
                .forEach(edge -> open.tracer
                        .hits(edge)
                        .filter(hits -> hits.rows() > 0 || !hits.whole())
                        .ifPresent(hits -> lines.add(step(edge, hits, trace))));
        return lines;
    }

    private Node step(GraphEdge edge, ValueTrace.Hits hits, ValueTrace trace) {
        Graph graph = open.document.graph();
        Button link = Widgets.growing(Widgets.link(
                Nodes.label(graph, edge.from().node()) + " → "
                        + Nodes.label(graph, edge.to().node()),
                () -> show(edge.from().node(), edge.from(), trace)));
        return Widgets.styled(
                Widgets.row(
                        link,
                        Widgets.label((hits.whole() ? "" : "at least ") + Figures.count(hits.rows(), "row"), "muted")),
                "trace-step");
    }

    private void show(String node, PortRef output, ValueTrace trace) {
        Graph graph = open.document.graph();
        open.document.select(Selection.of(Subgraphs.owner(graph, node)));
        if (graph.node(output.node()).isPresent()) {
            open.previewer.show(output);
            open.browser.filter(List.of(trace.wanted()));
        }
    }
}
