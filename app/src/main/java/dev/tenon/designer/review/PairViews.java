package dev.tenon.designer.review;

import dev.tenon.component.Review;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;

/** Draws keys side by side, with their differences marked. */
final class PairViews {
    private PairViews() {}

    /** A line of the list: the master, its best or accepted candidate, the confidence, and what was decided. */
    static Node line(DoubtList.Item item) {
        Review.Candidate candidate = item.shown();
        Label state = Widgets.label(item.rejected() ? "rejected" : item.isDecided() ? "accepted" : "", "pair-state");
        Widgets.state(state, "rejected", item.rejected());
        HBox line = Widgets.row(
                key(item.doubt().key(), candidate.key()),
                key(candidate.key(), item.doubt().key()),
                Widgets.label(ConfidenceChart.text(candidate.confidence()), "pair-confidence"),
                state);
        Widgets.state(line, "decided", item.isDecided());
        return Widgets.styled(line, "pair");
    }

    /** One candidate of the selected master, with the button that accepts it. */
    static Node candidate(Review.Doubt doubt, int place, Runnable accept) {
        Review.Candidate candidate = doubt.candidates().get(place);
        Node button = Widgets.button(String.valueOf(place + 1), accept, "chip", "outlined");
        button.setAccessibleText("Accept " + text(candidate.key()));
        HBox line = Widgets.row(button, key(candidate.key(), doubt.key()));
        if (candidate.rows() > 1) {
            Label twins = Widgets.label(Figures.count(candidate.rows(), "row"), "warning");
            twins.setMinWidth(Region.USE_PREF_SIZE);
            twins.setTooltip(
                    Widgets.tooltip("The lookup has this key several times. Accepting takes the first such row."));
            line.getChildren().add(twins);
        }
        line.getChildren().add(Widgets.label(ConfidenceChart.text(candidate.confidence()), "pair-confidence"));
        return Widgets.styled(line, "candidate");
    }

    private static Pane key(List<String> key, List<String> other) {
        HBox pieces = Widgets.styled(Widgets.growing(new HBox()), "pair-key");
        for (Differences.Piece piece : Differences.of(text(key), text(other))) {
            Label label = Widgets.label(piece.text().replaceAll("\\R", "↵"), piece.differs() ? "differs" : "agrees");
            label.setMinWidth(Region.USE_PREF_SIZE);
            label.setOnMouseEntered(event -> label.setTooltip(Widgets.tooltip(text(key))));
            pieces.getChildren().add(label);
        }
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(pieces.widthProperty());
        clip.heightProperty().bind(pieces.heightProperty());
        pieces.setClip(clip);
        return pieces;
    }

    private static String text(List<String> key) {
        return key.stream().filter(field -> !field.isEmpty()).collect(Collectors.joining(" · "));
    }
}
