package dev.tenon.designer.panels;

import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.Log;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import java.util.Locale;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.StackPane;

/** The messages of this graph's runs. */
public final class LogPanel extends StackPane {
    @FXML
    private ListView<Log.Line> list;

    LogPanel(OpenGraph open) {
        Fxml.load(this);
        list.setItems(open.log.lines());
        list.setCellFactory(view ->
                Widgets.cell(line -> Widgets.row(Widgets.label(line.clock(), "muted", "mono"), message(open, line))));
        list.getItems().addListener((InvalidationListener) lines -> showNewest());
        // A list that has no height yet, or only that of a folded panel, cannot scroll to a line.
        list.heightProperty().addListener((property, before, now) -> {
            if (before.doubleValue() < 10) {
                Platform.runLater(this::showNewest);
            }
        });
    }

    static Label message(OpenGraph open, Log.Line line) {
        String speaker = line.node().isEmpty() ? "" : Nodes.label(open.document.graph(), line.node()) + ": ";
        return Widgets.growing(Widgets.label(
                speaker + line.message(), "wrapped", line.level().name().toLowerCase(Locale.ROOT)));
    }

    private void showNewest() {
        list.scrollTo(list.getItems().size() - 1);
    }

    @FXML
    void copy() {
        Widgets.copy(list.getItems().stream().map(Log.Line::toString).collect(Collectors.joining("\n")));
    }

    @FXML
    void clear() {
        list.getItems().clear();
    }
}
