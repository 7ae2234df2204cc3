package dev.tenon.designer.code;

import dev.tenon.designer.model.Background;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.language.editing.Editing.Completion;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.geometry.Bounds;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;
import javafx.stage.Window;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/** The list of what could be typed at the caret. */
public final class Completions {
    private static final double ROW = 24;
    private static final double TALLEST = 240;

    /** Works off the UI thread. */
    @FunctionalInterface
    public interface Source {
        List<Completion> at(String text, int offset);
    }

    private final CodeArea area;
    private final Popup popup = new Popup();
    private final ListView<Completion> list = Widgets.styled(new ListView<>(), "choices");
    private final Label help = Widgets.paragraph("", "muted", "small");
    private Supplier<Optional<Source>> sources = Optional::empty;
    private Background.@Nullable Task search;
    private String offeredFor = "";

    Completions(CodeArea area) {
        this.area = area;
        VBox content = Widgets.styled(new VBox(list, help), "completions", "floating");
        content.setPrefWidth(330);
        popup.getContent().add(content);
        popup.setAutoHide(true);
        popup.setOnHiding(event -> list.getItems().clear());
        list.setFixedCellSize(ROW);
        list.setFocusTraversable(false);
        list.setAccessibleText("Completions");
        list.setCellFactory(view -> Widgets.cell(offer -> {
            Label name = Widgets.label(offer.label(), "mono");
            name.setMinWidth(Region.USE_PREF_SIZE);
            return Widgets.row(name, Widgets.spacer(), Widgets.label(offer.detail(), "muted", "small"));
        }));
        list.getSelectionModel()
                .selectedItemProperty()
                .addListener((property, before, offer) -> Widgets.say(help, offer == null ? "" : offer.help()));
        list.setOnMouseClicked(event -> accept());
        // While it shows, the popup sees the window's keys before the editor does.
        popup.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        area.focusedProperty().addListener(focus -> hide());
    }

    void use(Supplier<Optional<Source>> supplier) {
        sources = supplier;
    }

    void offer() {
        abandonSearch();
        String text = area.getText();
        int caret = area.getCaretPosition();
        sources.get()
                .ifPresent(source -> search = Background.run(
                        () -> source.at(text, caret),
                        found -> {
                            if (text.equals(area.getText()) && caret == area.getCaretPosition()) {
                                show(found, text);
                            }
                        },
                        message -> hide()));
    }

    void hide() {
        abandonSearch();
        popup.hide();
    }

    boolean isShowing() {
        return popup.isShowing();
    }

    private void abandonSearch() {
        if (search != null) {
            search.cancel();
        }
    }

    private void show(List<Completion> found, String text) {
        Bounds caret = area.getCaretBounds().orElse(null);
        boolean typedInFull = found.stream()
                .anyMatch(offer -> offer.text()
                        .equals(text.substring(
                                offer.replaces().start(), offer.replaces().end())));
        if (found.isEmpty() || (typedInFull && found.size() == 1) || caret == null) {
            popup.hide();
            return;
        }
        Window window = area.getScene().getWindow();
        boolean above = caret.getMaxY() + TALLEST > window.getY() + window.getHeight();
        popup.setAnchorLocation(
                above ? PopupWindow.AnchorLocation.CONTENT_BOTTOM_LEFT : PopupWindow.AnchorLocation.CONTENT_TOP_LEFT);
        popup.show(area, caret.getMinX() - 16, above ? caret.getMinY() - 2 : caret.getMaxY() + 2);
        list.getItems().setAll(found);
        list.getSelectionModel().selectFirst();
        list.scrollTo(0);
        list.setPrefHeight(Math.min(7, found.size()) * ROW + 4);
        offeredFor = text;
    }

    private void pressed(KeyEvent event) {
        switch (event.getCode()) {
            case DOWN -> list.getSelectionModel().selectNext();
            case UP -> list.getSelectionModel().selectPrevious();
            case ENTER, TAB -> accept();
            case ESCAPE -> hide();
            case LEFT, RIGHT, HOME, END, SPACE -> {
                hide();
                return;
            }
            default -> {
                return;
            }
        }
        list.scrollTo(Math.max(0, list.getSelectionModel().getSelectedIndex() - 3));
        event.consume();
    }

    /** What was typed since the list was made is replaced too. */
    private void accept() {
        Completion chosen = list.getSelectionModel().getSelectedItem();
        hide();
        if (chosen != null) {
            int end = chosen.replaces().end() + area.getLength() - offeredFor.length();
            area.replaceText(Math.min(chosen.replaces().start(), end), end, chosen.text());
        }
    }
}
