package dev.tenon.designer.panels;

import dev.tenon.component.Attribute;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.grid.RowGrid;
import dev.tenon.designer.grid.ValueTexts;
import dev.tenon.designer.model.Log;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.RowBrowser;
import dev.tenon.designer.model.ShownRows;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.PortRef;
import dev.tenon.rows.RowFilter;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The rows of the selected node or edge, with the tools around them. */
public final class DataPanel extends StackPane {
    private static final String PROFILES = "profiles";
    private static final int TYPING_MILLIS = 200;

    @FXML
    private BorderPane page;

    @FXML
    private HBox bar;

    @FXML
    private Label source;

    @FXML
    private HBox outputs;

    @FXML
    private Label note;

    @FXML
    private Label wholeNote;

    @FXML
    private Button cancel;

    @FXML
    private Button readAll;

    @FXML
    private HBox tools;

    @FXML
    private ToggleButton console;

    @FXML
    private Button why;

    @FXML
    private ToggleButton profile;

    @FXML
    private TextField find;

    @FXML
    private Button export;

    @FXML
    private StackPane body;

    @FXML
    private Node placeholder;

    @FXML
    private Label message;

    @FXML
    private Button request;

    @FXML
    private HBox filters;

    @FXML
    private Label caveat;

    private final OpenGraph open;
    private final Dialogs dialogs;
    private final Runnable requestPreview;
    private final PauseTransition typing = Widgets.delayed(TYPING_MILLIS, this::applyFind);
    private final ContextMenu exports = new ContextMenu();
    private @Nullable RowGrid grid;
    private @Nullable TracePane trace;
    private @Nullable OriginPane origin;
    private boolean tracing;
    private List<Object> offered = List.of();

    DataPanel(OpenGraph open, Dialogs dialogs, Runnable requestPreview) {
        this.open = open;
        this.dialogs = dialogs;
        this.requestPreview = requestPreview;
        Fxml.load(this);
        bar.getChildren().add(bar.getChildren().indexOf(tools), new SearchProgress(open.searches));
        profile.setSelected(open.preferences.text(PROFILES, "on").equals("on"));
        profile.setOnAction(event -> open.preferences.put(PROFILES, profile.isSelected() ? "on" : "off"));
        wholeNote.textProperty().bind(note.textProperty());
        note.widthProperty().addListener((property, before, now) -> Platform.runLater(this::placeNote));
        note.textProperty().addListener((property, before, now) -> Platform.runLater(this::placeNote));
        Widgets.show(wholeNote, false);
        console.setOnAction(event -> showSide());
        find.textProperty().addListener((property, before, text) -> typing.playFromStart());
        open.previewer.changed.listen(this::refresh);
        open.browser.changed.listen(this::showQuery);
        open.document.changed.listen(this::showSource);
        open.tracer.changed.listen(() -> {
            if (open.tracer.value().isPresent() && !tracing) {
                tracing = true;
                showSide();
            }
        });
        refresh();
        showQuery();
    }

    /** Opens the pane that asks for a value to trace. */
    @FXML
    void trace() {
        tracing = true;
        console.setSelected(false);
        showSide();
        Optional.ofNullable(trace).ifPresent(TracePane::requestFocus);
    }

    private void refresh() {
        ShownRows rows = open.previewer.rows();
        ShownRows.Source shown = rows.source();
        showSource();
        showNote();
        Widgets.say(caveat, (rows.caveat() + " " + whyEmpty(shown)).strip());
        Widgets.show(cancel, open.previewer.isBusy());
        Widgets.show(request, rows.state() == ShownRows.State.ON_REQUEST || rows.state() == ShownRows.State.FAILED);
        Widgets.show(
                readAll,
                rows.state() == ShownRows.State.READY
                        && shown != null
                        && !shown.whole()
                        && shown.store() == null
                        && !open.runner.isRunning());
        placeholder.setVisible(shown == null);
        message.setText(rows.note());
        Widgets.state(message, "failed", rows.state() == ShownRows.State.FAILED);
        Widgets.state(
                body, "loading", rows.state() == ShownRows.State.LOADING || rows.state() == ShownRows.State.OUTDATED);
        Widgets.state(note, "failed", rows.state() == ShownRows.State.OUTDATED);
        Widgets.show(tools, shown != null);
        if (rows.state() != ShownRows.State.LOADING) {
            console.setText("Console (" + Figures.count(rows.messages().size()) + ")");
            Widgets.show(console, !rows.messages().isEmpty());
            showSide();
        }
    }

    private String whyEmpty(ShownRows.@Nullable Source shown) {
        if (shown == null || shown.rows().size() > 0 || shown.output().port() != 0) {
            return "";
        }
        return open.document
                .graph()
                .node(shown.output().node())
                .flatMap(node ->
                        Nodes.attribute(node, Attribute.Trait.KEEPS_STATE).map(state -> node.setting(state.name())))
                .filter(file -> !file.isBlank())
                .map(file ->
                        "This reader gives only rows that no run has read. Delete " + file + " to read them all again.")
                .orElse("");
    }

    private void showQuery() {
        RowBrowser.Shown shown = open.browser.shown().orElse(null);
        if (shown != null && grid == null) {
            grid = new RowGrid(open, dialogs, this::explain);
            grid.profiled.bind(profile.selectedProperty());
            body.getChildren().add(0, grid);
        }
        Widgets.show(why, grid != null && grid.actions.canExplain());
        showNote();
        List<RowFilter> active = open.browser.query().filters();
        filters.getChildren().clear();
        if (shown != null) {
            active.forEach(filter ->
                    filters.getChildren().add(chip(filter, shown.view().schema())));
        }
        if (active.size() > 1) {
            filters.getChildren().add(Widgets.link("Clear all", () -> open.browser.filter(List.of())));
        }
        Widgets.show(filters, !active.isEmpty());
        if (typing.getStatus() != PauseTransition.Status.RUNNING
                && active.stream().noneMatch(DataPanel::isFind)) {
            find.clear();
            typing.stop();
        }
        followWithOrigin(shown);
    }

    private Node chip(RowFilter filter, Schema schema) {
        Button chip = Widgets.button(
                ValueTexts.of(filter, schema) + "  ✕",
                () -> open.browser.filter(open.browser.query().filters().stream()
                        .filter(other -> !other.equals(filter))
                        .toList()),
                "chip",
                "filter-chip");
        chip.setMinWidth(0);
        chip.setTooltip(Widgets.tooltip("Remove this filter. It changes only what you see, not the job."));
        return chip;
    }

    private void showNote() {
        ShownRows rows = open.previewer.rows();
        String matches = open.browser
                .shown()
                .filter(shown ->
                        !shown.query().filters().isEmpty() && shown.source().equals(rows.source()))
                .map(shown ->
                        Figures.count(shown.view().size()) + (shown.view().size() == 1 ? " matches · " : " match · "))
                .orElse("");
        note.setText(rows.source() == null ? "" : matches + rows.note());
    }

    /** The note says whether the rows are all there are, so it must never be cut. If the bar is full, it goes below the grid. */
    private void placeNote() {
        bar.layout();
        boolean squeezed = note.getWidth() + 1 < note.prefWidth(-1);
        note.setOpacity(squeezed ? 0 : 1);
        Widgets.show(wholeNote, squeezed);
    }

    private void showSource() {
        PortRef output = open.previewer.output().orElse(null);
        NodeShape shape =
                output == null ? null : open.document.layout().shapes().get(output.node());
        Widgets.show(bar, shape != null);
        if (output == null || shape == null) {
            return;
        }
        source.setText(Nodes.label(open.document.graph(), output.node()));
        List<NodeShape.Slot> slots =
                shape.outputs().stream().filter(slot -> !slot.spare()).toList();
        if (!offered.equals(List.of(output, slots))) {
            offered = List.of(output, slots);
            outputs.getChildren().clear();
            for (NodeShape.Slot slot : slots.size() > 1 ? slots : List.<NodeShape.Slot>of()) {
                Button button = Widgets.button(
                        slot.label(), () -> open.previewer.show(new PortRef(output.node(), slot.number())), "chip");
                Widgets.state(button, "selected", slot.number() == output.port());
                outputs.getChildren().add(button);
            }
        }
    }

    private void showSide() {
        List<Log.Line> messages = open.previewer.rows().messages();
        if (console.isSelected() && !messages.isEmpty()) {
            ListView<Log.Line> list = Widgets.styled(new ListView<>(), "lines", "side-pane");
            list.setId("console");
            list.getItems().setAll(messages);
            list.setCellFactory(view -> Widgets.cell(line -> Widgets.row(LogPanel.message(open, line))));
            page.setRight(list);
            return;
        }
        if (tracing && trace == null) {
            trace = new TracePane(open, () -> {
                tracing = false;
                open.tracer.clear();
                showSide();
            });
        }
        page.setRight(tracing ? trace : null);
    }

    private void explain(int line) {
        OriginPane pane = new OriginPane(open, this::backToRows);
        origin = pane;
        getChildren().setAll(page, pane);
        page.setVisible(false);
        pane.show(line);
        pane.requestFocus();
    }

    /** After an edit of the code, the same line is explained again. Another output goes back to the rows. */
    private void followWithOrigin(RowBrowser.@Nullable Shown shown) {
        OriginPane pane = origin;
        if (pane != null && (shown == null || !pane.follow(shown))) {
            closeOrigin();
        }
    }

    private void backToRows(int line) {
        closeOrigin();
        Optional.ofNullable(grid).ifPresent(rows -> {
            rows.focusLine(line);
            rows.requestFocus();
        });
    }

    private void closeOrigin() {
        Optional.ofNullable(origin).ifPresent(OriginPane::stop);
        origin = null;
        getChildren().setAll(page);
        page.setVisible(true);
    }

    private void applyFind() {
        open.browser.filter(
                RowFilter.ANY_FIELD,
                find.getText().isEmpty()
                        ? List.of()
                        : List.of(new RowFilter.Contains(RowFilter.ANY_FIELD, find.getText())));
    }

    private static boolean isFind(RowFilter filter) {
        return filter instanceof RowFilter.Contains && filter.field() == RowFilter.ANY_FIELD;
    }

    @FXML
    void explainRow() {
        Optional.ofNullable(grid).ifPresent(rows -> rows.actions.explainRow());
    }

    @FXML
    void showExports() {
        Optional.ofNullable(grid).ifPresent(rows -> {
            exports.getItems().setAll(rows.actions.exportItems());
            exports.show(export, Side.BOTTOM, 0, 0);
        });
    }

    @FXML
    void readAllRows() {
        open.runner.readAll();
    }

    @FXML
    void preview() {
        requestPreview.run();
    }

    @FXML
    void cancelPreview() {
        open.previewer.cancel();
    }
}
