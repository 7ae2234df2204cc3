package dev.tenon.designer.panels;

import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.grid.ValueTexts;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.RowBrowser;
import dev.tenon.designer.model.Searches;
import dev.tenon.designer.model.ShownRows;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.language.CodeWatch;
import dev.tenon.plan.Plan;
import dev.tenon.rows.RowOrigin;
import dev.tenon.rows.RowStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One row of a node with code: its input, the code with the value of each line, and its output. */
final class OriginPane extends VBox {
    /** Code beyond this many lines shows only those that gave a value. */
    private static final int MOST_LINES = 400;

    private static final int LONGEST_LINE = 72;

    private final OpenGraph open;
    private final Label title = Widgets.label("", "strong");
    private final Label remark = Widgets.growing(Widgets.label("", "muted"));
    private final GridPane input = table("origin-input");
    private final GridPane code = table("origin-code");
    private final GridPane output = table("origin-output");
    private Optional<Searches.Search> search = Optional.empty();
    private ShownRows.@Nullable Source explained;
    private int line;

    /** @param back is given the line that was shown last */
    OriginPane(OpenGraph open, IntConsumer back) {
        this.open = open;
        setId("origin");
        getStyleClass().add("origin");
        setFocusTraversable(true);
        SplitPane parts = new SplitPane(new ScrollPane(input), new ScrollPane(code), new ScrollPane(output));
        parts.setDividerPositions(0.2, 0.8);
        setVgrow(parts, Priority.ALWAYS);
        getChildren()
                .addAll(
                        Widgets.styled(
                                Widgets.row(
                                        Widgets.link("← Back to the rows", () -> back.accept(line)),
                                        Widgets.iconButton(Feather.CHEVRON_UP, "The row above", () -> show(line - 1)),
                                        Widgets.iconButton(Feather.CHEVRON_DOWN, "The row below", () -> show(line + 1)),
                                        title,
                                        remark,
                                        new SearchProgress(open.searches)),
                                "panel-bar"),
                        parts);
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                back.accept(line);
                event.consume();
            } else if (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN) {
                show(line + (event.getCode() == KeyCode.UP ? -1 : 1));
                event.consume();
            }
        });
    }

    /** Explains the same line of newer rows. False if they are another output's, or have no such line. */
    boolean follow(RowBrowser.Shown shown) {
        boolean fits = explained != null
                && explained.output().equals(shown.source().output())
                && line < shown.view().size();
        if (fits && !shown.source().equals(explained) && open.previewer.rows().state() == ShownRows.State.READY) {
            show(line);
        }
        return fits;
    }

    void stop() {
        search.ifPresent(Searches.Search::abandon);
    }

    void show(int wanted) {
        RowBrowser.Shown shown = open.browser.shown().orElse(null);
        Plan plan = open.checker.plan().orElse(null);
        if (shown == null
                || plan == null
                || wanted < 0
                || wanted >= shown.view().size()) {
            return;
        }
        stop();
        line = wanted;
        int row = shown.view().place(wanted);
        ShownRows.Source source = shown.source();
        explained = source;
        RowStore store = source.store();
        title.setText(Nodes.label(open.document.graph(), source.output().node()) + ", row " + Figures.count(row + 1L));
        say("", false);
        Widgets.state(this, "loading", true);
        search = Optional.of(open.searches.start(
                "Running the code",
                progress -> store == null
                        ? RowOrigin.inPreview(plan, source.output(), source.rows(), row, progress)
                        : RowOrigin.inRun(store, source.stored(), row, progress),
                origin -> fill(origin, source.output()),
                failure -> {
                    List.of(input, code, output)
                            .forEach(part -> part.getChildren().clear());
                    say(failure.orElse("Cancelled"), failure.isPresent());
                }));
    }

    private void fill(RowOrigin origin, PortRef port) {
        Graph graph = open.document.graph();
        Widgets.state(this, "loading", false);
        List.of(input, code, output).forEach(part -> part.getChildren().clear());
        if (!origin.reproduced()) {
            say(
                    "The row came out differently this time: its input has changed, or the code uses time, chance or a sequence.",
                    true);
        }
        List<Optional<Batch>> inputs = origin.seen().inputs();
        for (int index = 0; index < inputs.size(); index++) {
            String from = graph.edgeInto(new PortRef(port.node(), index))
                    .map(edge -> Nodes.label(graph, edge.from().node()))
                    .orElse("the lookup");
            addRow(input, "IN, FROM " + from, origin.inputs().get(index), inputs.get(index));
        }
        if (inputs.isEmpty()) {
            input.addRow(0, Widgets.label("The code had no input row.", "muted"));
        }
        addCode(origin);
        addRow(output, "OUT", origin.schema(), Optional.of(origin.output()));
    }

    private static void addRow(GridPane table, String heading, Schema schema, Optional<Batch> row) {
        table.add(Widgets.label(heading, "section"), 0, table.getRowCount(), 2, 1);
        if (row.isEmpty()) {
            table.add(Widgets.label("No matching row, so every field is null", "muted"), 0, table.getRowCount(), 2, 1);
            return;
        }
        for (int field = 0; field < schema.size(); field++) {
            Object value = Values.get(schema.field(field), row.get().column(field), 0);
            Label shown = whole(
                    value instanceof Number ? Values.text(value) : ValueTexts.of(schema.field(field), value),
                    "field-value");
            Widgets.state(shown, "absent", value == null);
            table.addRow(table.getRowCount(), whole(schema.field(field).name(), "muted"), shown);
        }
    }

    private void addCode(RowOrigin origin) {
        Map<Integer, List<CodeWatch.LineValue>> values =
                origin.seen().lines().stream().collect(Collectors.groupingBy(CodeWatch.LineValue::line));
        List<String> lines = List.of(origin.code().split("\r?\n", -1));
        code.add(Widgets.label("CODE", "section"), 0, 0, 3, 1);
        for (int index = 0, row = 1; index < lines.size() && row <= MOST_LINES; index++) {
            List<CodeWatch.LineValue> own = values.getOrDefault(index + 1, List.of());
            String text = lines.get(index).replace("\t", "    ").stripTrailing();
            if (!text.isEmpty() && (lines.size() <= MOST_LINES || !own.isEmpty())) {
                Label source =
                        whole(text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "…" : text, "mono");
                source.setOnMouseEntered(event -> source.setTooltip(Widgets.tooltip(text)));
                Widgets.state(source, "silent", own.isEmpty());
                code.addRow(row++, whole(String.valueOf(index + 1), "line-number"), source, valuesOf(own));
            }
        }
    }

    /** A line's only value needs no name, since the line has it. */
    private static Node valuesOf(List<CodeWatch.LineValue> own) {
        Label label = whole(
                own.stream()
                        .map(value -> (own.size() > 1 && !value.name().isEmpty() ? value.name() + " " : "")
                                + value.value()
                                + (value.times() > 1 ? " (last of " + Figures.count(value.times()) + ")" : ""))
                        .collect(Collectors.joining("  ·  ")),
                "line-value");
        label.setVisible(!own.isEmpty());
        return label;
    }

    private void say(String text, boolean failed) {
        remark.setText(text);
        remark.setTooltip(text.isEmpty() ? null : Widgets.tooltip(text));
        Widgets.state(remark, "failed", failed);
    }

    private static Label whole(String text, String style) {
        Label label = Widgets.label(text, style);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }

    private static GridPane table(String id) {
        GridPane table = Widgets.styled(new GridPane(), "origin-table");
        table.setId(id);
        return table;
    }
}
