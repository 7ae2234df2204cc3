package dev.tenon.designer.shell;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.designer.canvas.GraphCanvas;
import dev.tenon.designer.canvas.NodeAdder;
import dev.tenon.designer.canvas.PlaceGesture;
import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Icons;
import dev.tenon.designer.ui.SearchText;
import dev.tenon.designer.ui.Widgets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The components by group. Drag one to the canvas, or add it after the selection with a click or Enter. Folded, it has only their icons. */
public final class Palette extends VBox {
    private static final String FOLDED = "paletteFolded";
    private static final String SUBGRAPHS = "SUBGRAPHS";

    @FXML
    private HBox head;

    @FXML
    private TextField search;

    @FXML
    private VBox groups;

    private final Preferences preferences;
    private final Supplier<GraphCanvas> canvas;
    private final Map<Button, Declaration> buttons = new LinkedHashMap<>();
    private final Map<String, Label> headings = new HashMap<>();
    private final Runnable toggle;
    private List<Declaration> subgraphs = List.of();

    /** Made when the palette is first folded. */
    private @Nullable VBox foldedHead;

    private @Nullable PlaceGesture placing;
    private boolean dragged;

    /** @param toggle folds or unfolds the palette, and gives it the room for that */
    Palette(Preferences preferences, Supplier<GraphCanvas> canvas, Runnable toggle) {
        this.preferences = preferences;
        this.toggle = toggle;
        this.canvas = canvas;
        Fxml.load(this);
        Catalog.installed().declarations().sorted(NodeAdder.BY_GROUP).forEach(this::list);
        search.textProperty().addListener(text -> narrow());
        search.setOnAction(event -> buttons.entrySet().stream()
                .filter(entry -> entry.getKey().isVisible())
                .min(Comparator.comparing(entry -> fit(entry.getValue())))
                .ifPresent(best -> best.getKey().fire()));
        head.getChildren().add(tool("fold-palette", Feather.CHEVRONS_LEFT, "Fold the palette to icons", toggle));
        showFolding();
    }

    /** Lists the project's subgraphs in a section of their own, after the first. */
    void showSubgraphs(List<Declaration> found) {
        if (found.equals(subgraphs)) {
            return;
        }
        List<Button> old = buttons.keySet().stream()
                .filter(button -> subgraphs.contains(buttons.get(button)))
                .toList();
        old.forEach(buttons::remove);
        groups.getChildren().removeAll(old);
        groups.getChildren().remove(headings.remove(SUBGRAPHS));
        subgraphs = found;
        int end = groups.getChildren().size();
        found.forEach(this::list);
        List<Node> added = List.copyOf(
                groups.getChildren().subList(end, groups.getChildren().size()));
        groups.getChildren().removeAll(added);
        groups.getChildren()
                .addAll(
                        1
                                + (int) buttons.values().stream()
                                        .filter(Declaration::everyday)
                                        .count(),
                        added);
        narrow();
    }

    boolean isFolded() {
        return preferences.flag(FOLDED, false);
    }

    void setFolded(boolean folded) {
        if (isFocusWithin()) {
            canvas.get().requestFocus();
        }
        preferences.put(FOLDED, folded);
        search.clear();
        showFolding();
    }

    @Override
    public void requestFocus() {
        (isFolded() ? lookup("#search-palette") : search).requestFocus();
    }

    private void showFolding() {
        if (isFolded() && foldedHead == null) {
            foldedHead = Widgets.styled(
                    new VBox(
                            tool("unfold-palette", Feather.CHEVRONS_RIGHT, "Unfold the palette", toggle),
                            tool(
                                    "search-palette",
                                    Feather.SEARCH,
                                    "Search the components",
                                    () -> canvas.get().adding().offer())),
                    "palette-tools");
        }
        getChildren().set(0, isFolded() ? requireNonNull(foldedHead) : head);
        Widgets.state(this, "folded", isFolded());
    }

    private static Button tool(String id, Feather glyph, String name, Runnable action) {
        Button button = Widgets.iconButton(glyph, name, action);
        button.setId(id);
        return button;
    }

    private void list(Declaration declaration) {
        headings.computeIfAbsent(section(declaration), section -> {
            Label heading = Widgets.label(section, "section");
            groups.getChildren().add(heading);
            return heading;
        });
        Button button = Widgets.button(declaration.title(), () -> add(declaration), "palette-item");
        button.setId("palette-"
                + (subgraphs.contains(declaration) ? "subgraph-" + declaration.title() : declaration.type()));
        button.setGraphic(Icons.tile(declaration, 22));
        button.setMinWidth(0);
        button.setAccessibleHelp(declaration.help());
        button.setOnMouseEntered(event -> button.setTooltip(
                Widgets.tooltip((isFolded() ? declaration.title() + "\n" : "") + declaration.help())));
        button.setOnMouseDragged(event -> drag(declaration, event));
        button.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> release(button, event));
        button.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE && placing != null) {
                placing.clear();
                placing = null;
            }
        });
        buttons.put(button, declaration);
        groups.getChildren().add(button);
    }

    private String section(Declaration declaration) {
        return subgraphs.contains(declaration)
                ? SUBGRAPHS
                : declaration.everyday() ? "EVERYDAY" : declaration.group().name();
    }

    private void add(Declaration declaration) {
        search.clear();
        canvas.get().adding().add(declaration);
    }

    private void drag(Declaration declaration, MouseEvent event) {
        if (!dragged && !event.isStillSincePress()) {
            dragged = true;
            placing = new PlaceGesture(canvas.get(), declaration);
        }
        if (placing != null) {
            placing.drag(event.getSceneX(), event.getSceneY());
        }
    }

    /** The second click of a double click adds nothing more. */
    private void release(Button button, MouseEvent event) {
        if (event.getClickCount() > 1) {
            button.disarm();
        }
        if (placing != null) {
            placing.finish(event.getSceneX(), event.getSceneY());
        }
        placing = null;
        dragged = false;
    }

    private SearchText.Fit fit(Declaration declaration) {
        return SearchText.of(declaration).fit(search.getText());
    }

    /** The help texts are searched only if no name or word fits, since they mention much. */
    private void narrow() {
        Predicate<Declaration> byName = declaration -> SearchText.matches(
                search.getText(),
                declaration.title() + " " + declaration.type() + " " + String.join(" ", declaration.words()));
        Predicate<Declaration> wanted = buttons.values().stream().anyMatch(byName)
                ? byName
                : declaration -> fit(declaration) != SearchText.Fit.NONE;
        buttons.forEach((button, declaration) -> Widgets.show(button, wanted.test(declaration)));
        headings.forEach((section, heading) -> Widgets.show(
                heading,
                buttons.values().stream()
                        .anyMatch(wanted.and(declaration -> section(declaration).equals(section)))));
    }
}
