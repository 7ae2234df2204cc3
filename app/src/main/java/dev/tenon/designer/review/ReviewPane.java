package dev.tenon.designer.review;

import dev.tenon.component.Review;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.PortRef;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lists a node's doubtful pairs under the histogram of confidence. One key accepts a pair, and one rejects it. */
public final class ReviewPane extends BorderPane {
    private final OpenGraph open;
    private final String node;
    private final DecisionFile file;
    private final ConfidenceChart chart = Widgets.growing(new ConfidenceChart(this::moveThreshold));
    private final Label progress = Widgets.label("", "strong");
    private final Label extent = Widgets.label("", "muted", "small");
    private final ToggleButton showFigures = Widgets.styled(new ToggleButton("Figures"), "chip", "outlined");
    private final Label masterName = Widgets.growing(Widgets.label("", "section"));
    private final Label lookupName = Widgets.growing(Widgets.label("", "section"));
    private final ListView<DoubtList.Item> list = new ListView<>();
    private final VBox candidates = Widgets.styled(new VBox(), "candidates");
    private final BorderPane pairs = new BorderPane();
    private final VBox figures = Widgets.styled(new VBox(), "insight");
    private final ScrollPane figuresScroll = new ScrollPane(figures);
    private @Nullable Review review;

    public ReviewPane(OpenGraph open, String node) {
        this.open = open;
        this.node = node;
        this.file = new DecisionFile(open, node);
        setId("review");
        getStyleClass().add("review");
        progress.setId("review-progress");
        setTop(Widgets.styled(
                Widgets.row(Widgets.styled(new VBox(progress, extent), "review-summary"), chart, showFigures),
                "review-top"));
        list.setId("doubts");
        list.setCellFactory(view -> Widgets.cell(PairViews::line));
        list.getSelectionModel().selectedItemProperty().addListener((property, before, item) -> showCandidates());
        BorderPane listed = new BorderPane(list);
        listed.setTop(Widgets.styled(Widgets.row(masterName, lookupName), "pair-heads"));
        pairs.setCenter(listed);
        pairs.setRight(candidates);
        pairs.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        figuresScroll.setFitToWidth(true);
        showFigures.setOnAction(event -> arrange());
    }

    public String node() {
        return node;
    }

    /**
     * @param note says which rows the figures cover
     * @param findings the node's other findings, drawn
     */
    public void show(Review latest, String note, List<Node> findings) {
        review = latest;
        chart.show(latest);
        extent.setText(note);
        figures.getChildren().setAll(findings);
        masterName.setText(Nodes.inputName(open.document.graph(), new PortRef(node, 0)));
        lookupName.setText(Nodes.inputName(open.document.graph(), new PortRef(node, 1)));
        List<DoubtList.Item> items = DoubtList.merged(list.getItems(), latest.doubts());
        if (!items.equals(list.getItems())) {
            DoubtList.Item selected = list.getSelectionModel().getSelectedItem();
            List<List<String>> keys =
                    items.stream().map(item -> item.doubt().key()).toList();
            list.getItems().setAll(items);
            list.getSelectionModel()
                    .select(
                            selected == null
                                    ? 0
                                    : Math.max(
                                            0, keys.lastIndexOf(selected.doubt().key())));
        }
        arrange();
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    private void arrange() {
        List<DoubtList.Item> items = list.getItems();
        long decided = items.stream().filter(DoubtList.Item::isDecided).count();
        boolean more = review != null && review.hasMore();
        progress.setText(
                items.isEmpty()
                        ? "No pair is in doubt"
                        : decided == items.size() && !more
                                ? "All " + Figures.count(decided) + " decided"
                                : Figures.count(items.size() - decided) + (more ? "+" : "") + " to decide");
        Widgets.show(showFigures, !items.isEmpty());
        setCenter(items.isEmpty() || showFigures.isSelected() ? figuresScroll : pairs);
    }

    private void showCandidates() {
        DoubtList.Item item = list.getSelectionModel().getSelectedItem();
        candidates.getChildren().clear();
        if (item == null) {
            return;
        }
        candidates.getChildren().add(Widgets.label("CANDIDATES", "section"));
        for (int next = 0; next < item.doubt().candidates().size(); next++) {
            int place = next;
            candidates.getChildren().add(PairViews.candidate(item.doubt(), place, () -> accept(place)));
        }
        candidates
                .getChildren()
                .add(Widgets.row(
                        Widgets.button("Accept (A)", () -> accept(0), "accent"),
                        Widgets.button("Reject (R)", this::reject),
                        Widgets.link("Undecide (U)", this::undecide)));
    }

    private void key(KeyEvent event) {
        Runnable action =
                switch (event.getCode()) {
                    case A, DIGIT1, NUMPAD1 -> () -> accept(0);
                    case DIGIT2, NUMPAD2 -> () -> accept(1);
                    case DIGIT3, NUMPAD3 -> () -> accept(2);
                    case R -> this::reject;
                    case U -> this::undecide;
                    default -> null;
                };
        if (action != null && !event.isShortcutDown() && !event.isAltDown()) {
            action.run();
            event.consume();
        }
    }

    private void accept(int candidate) {
        decide(item -> candidate < item.doubt().candidates().size()
                ? new DoubtList.Item(item.doubt(), candidate, false)
                : item);
    }

    private void reject() {
        decide(item -> new DoubtList.Item(item.doubt(), -1, true));
    }

    private void undecide() {
        decide(item -> new DoubtList.Item(item.doubt()));
    }

    private void decide(UnaryOperator<DoubtList.Item> change) {
        List<DoubtList.Item> items = list.getItems();
        int place = list.getSelectionModel().getSelectedIndex();
        if (place < 0 || review == null) {
            return;
        }
        DoubtList.Item before = items.get(place);
        DoubtList.Item after = change.apply(before);
        list.requestFocus();
        if (after.equals(before)) {
            return;
        }
        items.set(place, after);
        file.change(review, before, after, () -> {
            items.replaceAll(item -> item.equals(after) ? before : item);
            arrange();
        });
        int next = after.isDecided() ? DoubtList.nextOpen(items, place) : place;
        list.getSelectionModel().clearAndSelect(next);
        list.scrollTo(Math.max(0, next - 1));
        arrange();
    }

    private void moveThreshold(Review.Threshold threshold, String value) {
        open.document.edit(graph -> Nodes.set(graph, node, threshold.setting(), value));
    }
}
