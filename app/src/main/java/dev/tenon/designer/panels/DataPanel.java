package dev.tenon.designer.panels;

import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.ShownRows;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.Sample;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The rows of the selected node or edge. */
public final class DataPanel extends VBox {
    @FXML
    private Label source;

    @FXML
    private HBox outputs;

    @FXML
    private Label note;

    @FXML
    private Label caveat;

    @FXML
    private TextField filter;

    @FXML
    private ToggleButton profile;

    @FXML
    private Button cancel;

    @FXML
    private StackPane body;

    @FXML
    private Node bar;

    @FXML
    private Node placeholder;

    @FXML
    private Label message;

    @FXML
    private Button request;

    private final OpenGraph open;
    private final Runnable requestPreview;
    private @Nullable RowTable table;
    private @Nullable Sample shown;
    private List<Object> offered = List.of();

    DataPanel(OpenGraph open, Runnable requestPreview) {
        this.open = open;
        this.requestPreview = requestPreview;
        Fxml.load(this);
        open.previewer.changed.listen(this::refresh);
        open.document.changed.listen(this::showSource);
        refresh();
    }

    private void refresh() {
        ShownRows rows = open.previewer.rows();
        Sample sample = rows.sample();
        showSource();
        note.setText(sample == null ? "" : rows.note());
        Widgets.say(caveat, rows.caveat());
        Widgets.show(cancel, open.previewer.isBusy());
        Widgets.show(request, rows.state() == ShownRows.State.ON_REQUEST || rows.state() == ShownRows.State.FAILED);
        placeholder.setVisible(sample == null);
        message.setText(rows.note());
        Widgets.state(message, "failed", rows.state() == ShownRows.State.FAILED);
        Widgets.state(
                body, "loading", rows.state() == ShownRows.State.LOADING || rows.state() == ShownRows.State.OUTDATED);
        Widgets.state(note, "failed", rows.state() == ShownRows.State.OUTDATED);
        filter.setVisible(sample != null);
        profile.setVisible(sample != null);
        if (sample == null && table != null) {
            table.setVisible(false);
        }
        if (sample != null && !sample.equals(shown)) {
            Background.run(() -> SampleTable.of(sample), made -> fill(sample, made), open::report);
        }
        shown = sample;
    }

    private void fill(Sample sample, SampleTable made) {
        if (table == null) {
            RowTable created = new RowTable(
                    field -> new ColumnMenu(open, open.previewer.output().orElseThrow(), field));
            created.profiled.bind(profile.selectedProperty());
            filter.textProperty().addListener((property, before, text) -> created.filter(text));
            body.getChildren().add(0, created);
            table = created;
        }
        if (sample.equals(shown)) {
            table.show(made);
            table.setVisible(true);
        }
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

    @FXML
    void preview() {
        requestPreview.run();
    }

    @FXML
    void cancelPreview() {
        open.previewer.cancel();
    }
}
