package dev.tenon.designer.review;

import dev.tenon.component.Review;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The histogram of confidence, with a handle to drag for each of the two thresholds. */
final class ConfidenceChart extends Pane {
    private static final double LABELS = 16;
    private static final double GRIP = 12;
    private static final int STEPS = 100;
    private static final int STEPS_PER_KEY = 5;

    private final BiConsumer<Review.Threshold, String> moved;
    private final List<Region> bars = new ArrayList<>();
    private final Handle review = new Handle("review-from", "review from ");
    private final Handle accept = new Handle("accept-from", "accept from ");
    private List<Long> histogram = List.of();

    /** @param moved gets a threshold and its new value when a drag ends */
    ConfidenceChart(BiConsumer<Review.Threshold, String> moved) {
        this.moved = moved;
        getStyleClass().add("confidence-chart");
    }

    void show(Review shown) {
        histogram = shown.histogram();
        review.show(shown.reviewFrom());
        accept.show(shown.acceptFrom());
        bars.clear();
        for (int band = 0; band < histogram.size(); band++) {
            Region bar = Widgets.styled(new Region(), "confidence-bar");
            Tooltip.install(
                    bar,
                    Widgets.tooltip(Figures.count(histogram.get(band), "row") + " from "
                            + text((double) band / histogram.size()) + " to " + text((band + 1.0) / histogram.size())));
            bars.add(bar);
        }
        getChildren().retainAll(review, accept, review.label, accept.label);
        getChildren().addAll(0, bars);
        if (!getChildren().contains(review)) {
            getChildren().addAll(review, accept, review.label, accept.label);
        }
    }

    /** The heights go by the square root, so that the few doubtful pairs show beside the many sure ones. */
    @Override
    protected void layoutChildren() {
        double most = Math.sqrt(
                histogram.stream().mapToDouble(Long::doubleValue).max().orElse(1));
        double width = getWidth() / Math.max(1, bars.size());
        for (int band = 0; band < bars.size(); band++) {
            long rows = histogram.get(band);
            double height =
                    rows == 0 ? 0 : Math.max(2, Math.rint((getHeight() - LABELS) * Math.sqrt((double) rows) / most));
            double middle = (band + 0.5) / bars.size();
            Region bar = bars.get(band);
            bar.resizeRelocate(Math.rint(band * width), getHeight() - height, Math.floor(width) - 1, height);
            Widgets.state(bar, "accepted", middle >= accept.value);
            Widgets.state(bar, "doubtful", middle < accept.value && middle >= review.value);
        }
        review.place(0, getWidth() - review.label.prefWidth(-1) - accept.label.prefWidth(-1));
        accept.place(review.label.getLayoutX() + review.label.getWidth(), getWidth() - accept.label.prefWidth(-1));
    }

    static String text(double confidence) {
        return String.format(Locale.ROOT, "%.2f", Math.floor(confidence * STEPS + 1e-9) / STEPS);
    }

    private final class Handle extends Region {
        final Label label = Widgets.label("", "threshold-label");
        private final String words;
        private Review.@Nullable Threshold threshold;
        double value;

        Handle(String id, String words) {
            this.words = words;
            setId(id);
            getStyleClass().add("threshold");
            setFocusTraversable(true);
            setOnMouseDragged(event -> set(
                    ConfidenceChart.this.sceneToLocal(event.getSceneX(), 0).getX() / ConfidenceChart.this.getWidth()));
            setOnMouseReleased(event -> commit());
            setOnKeyPressed(event -> {
                if (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT) {
                    set(value + (event.getCode() == KeyCode.LEFT ? -1.0 : 1.0) * STEPS_PER_KEY / STEPS);
                    commit();
                    event.consume();
                }
            });
        }

        void show(Review.Threshold shown) {
            threshold = shown;
            value = shown.value();
            describe();
        }

        /** The label starts at the handle, or as near to it as these bounds allow. */
        void place(double leftmost, double rightmost) {
            double x = Math.rint(value * ConfidenceChart.this.getWidth());
            resizeRelocate(x - GRIP / 2, LABELS - 2, GRIP, ConfidenceChart.this.getHeight() - LABELS + 4);
            label.resizeRelocate(
                    Math.max(leftmost, Math.min(rightmost, x - GRIP / 2)), 0, label.prefWidth(-1), LABELS - 2);
        }

        /** Neither handle can pass the other. */
        private void set(double wanted) {
            double least = equals(accept) ? review.value : 0;
            double most = equals(review) ? accept.value : 1;
            value = Math.max(least, Math.min(most, Math.rint(wanted * STEPS) / STEPS));
            describe();
        }

        private void describe() {
            label.setText(words + text(value));
            setAccessibleText(label.getText());
            ConfidenceChart.this.requestLayout();
        }

        private void commit() {
            if (threshold != null && value != threshold.value()) {
                moved.accept(threshold, text(value));
            }
        }
    }
}
