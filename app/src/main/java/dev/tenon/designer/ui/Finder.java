package dev.tenon.designer.ui;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A list that is narrowed by typing: commands, components to add, or ports to connect to. */
public final class Finder extends VBox {
    private static final double ROW_HEIGHT = 32;
    private static final int MOST_ROWS = 9;

    public record Entry(SearchText text, Supplier<Node> icon, Runnable action) {
        /** @param description other text that finds the entry */
        public Entry(String title, String detail, String description, Supplier<Node> icon, Runnable action) {
            this(new SearchText(title, List.of(), detail, description), icon, action);
        }

        public static Entry of(String title, String detail, Runnable action) {
            return new Entry(title, detail, "", Group::new, action);
        }

        public String title() {
            return text.title();
        }

        @Override
        public String toString() {
            return title();
        }
    }

    @FXML
    private TextField query;

    @FXML
    private ListView<Entry> results;

    private List<Entry> entries = List.of();
    private @Nullable Node returnTo;

    public Finder() {
        Fxml.load(this);
        results.setFixedCellSize(ROW_HEIGHT);
        results.setCellFactory(list -> Widgets.cell(entry -> Widgets.row(
                entry.icon().get(),
                Widgets.growing(Widgets.label(entry.title())),
                Widgets.label(entry.text().detail(), "muted"))));
        results.setOnMouseClicked(event -> choose());
        query.textProperty().addListener(text -> narrow());
        focusWithinProperty().addListener((property, was, focused) -> setVisible(isVisible() && focused));
        addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
    }

    /** Opens with its top edge centred on a point of the scene, as far as it fits. */
    public void open(String prompt, List<Entry> offered, Point2D scenePoint) {
        if (!isVisible()) {
            returnTo = getScene().getFocusOwner();
        }
        entries = offered;
        query.setPromptText(prompt);
        query.setAccessibleText(prompt);
        query.clear();
        narrow();
        double tallest = MOST_ROWS * ROW_HEIGHT + 70;
        relocate(
                Math.max(
                        8,
                        Math.min(
                                scenePoint.getX() - getPrefWidth() / 2,
                                getScene().getWidth() - getPrefWidth() - 8)),
                Math.max(4, Math.min(scenePoint.getY(), getScene().getHeight() - tallest)));
        setVisible(true);
        query.requestFocus();
    }

    private void narrow() {
        String wanted = query.getText().strip();
        results.getItems()
                .setAll(entries.stream()
                        .filter(entry -> entry.text().fit(wanted) != SearchText.Fit.NONE)
                        .sorted(Comparator.comparing(entry -> entry.text().fit(wanted)))
                        .toList());
        results.getSelectionModel().selectFirst();
        results.scrollTo(0);
        results.setPrefHeight(Math.max(1, Math.min(MOST_ROWS, results.getItems().size())) * ROW_HEIGHT + 4);
    }

    private void pressed(KeyEvent event) {
        switch (event.getCode()) {
            case DOWN -> results.getSelectionModel().selectNext();
            case UP -> results.getSelectionModel().selectPrevious();
            case ENTER -> choose();
            case ESCAPE -> close();
            default -> {
                return;
            }
        }
        results.scrollTo(Math.max(0, results.getSelectionModel().getSelectedIndex() - MOST_ROWS / 2));
        event.consume();
    }

    private void choose() {
        Entry chosen = results.getSelectionModel().getSelectedItem();
        if (chosen != null) {
            close();
            chosen.action().run();
        }
    }

    private void close() {
        if (returnTo != null) {
            returnTo.requestFocus();
        }
        setVisible(false);
    }
}
