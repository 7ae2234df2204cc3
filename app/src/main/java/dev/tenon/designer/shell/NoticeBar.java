package dev.tenon.designer.shell;

import dev.tenon.component.Level;
import dev.tenon.designer.model.Notice;
import dev.tenon.designer.ui.Widgets;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Shows a graph's notice until it is answered or dismissed. It floats over the canvas, so that it moves nothing. */
final class NoticeBar extends HBox {
    NoticeBar(ObjectProperty<@Nullable Notice> notice) {
        getStyleClass().addAll("row", "notice");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setMinWidth(0);
        StackPane.setMargin(this, new Insets(6, 12, 12, 12));
        notice.addListener((property, before, now) -> show(notice));
        show(notice);
    }

    private void show(ObjectProperty<@Nullable Notice> property) {
        Notice notice = property.get();
        Widgets.show(this, notice != null);
        if (notice == null) {
            return;
        }
        Widgets.state(this, "error", notice.level() == Level.ERROR);
        Widgets.state(this, "warning", notice.level() == Level.WARNING);
        Label text = Widgets.label(notice.text(), "wrapped", "notice-text");
        text.setTooltip(Widgets.tooltip(notice.text()));
        getChildren().setAll(text);
        for (Notice.Action action : notice.actions()) {
            getChildren().add(Widgets.button(action.label(), () -> {
                property.set(null);
                action.run().run();
            }));
        }
        getChildren().add(Widgets.iconButton(Feather.X, "Dismiss", () -> property.set(null)));
    }
}
