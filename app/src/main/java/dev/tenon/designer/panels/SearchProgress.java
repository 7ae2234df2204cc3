package dev.tenon.designer.panels;

import dev.tenon.designer.model.Searches;
import dev.tenon.designer.ui.Widgets;
import javafx.animation.PauseTransition;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;

/** Shows the search that is going on, with Cancel. A search that ends within a moment never shows. */
final class SearchProgress extends HBox {
    private static final int TICK_MILLIS = 150;

    private final Searches searches;
    private final Label doing = Widgets.label("", "muted");
    private final ProgressBar bar = Widgets.styled(new ProgressBar(0), "small");
    private final PauseTransition tick = Widgets.delayed(TICK_MILLIS, this::tick);

    SearchProgress(Searches searches) {
        this.searches = searches;
        setId("search-progress");
        getStyleClass().addAll("row", "search-progress");
        getChildren().addAll(doing, bar, Widgets.link("Cancel", searches::cancel));
        Widgets.show(this, false);
        searches.changed.listen(() -> {
            if (searches.latest().isEmpty()) {
                tick.stop();
                Widgets.show(this, false);
            } else {
                tick.play();
            }
        });
    }

    private void tick() {
        searches.latest().ifPresent(search -> {
            doing.setText(search.doing());
            bar.setProgress(search.fraction());
            Widgets.show(this, true);
            tick.playFromStart();
        });
    }
}
