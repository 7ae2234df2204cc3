package dev.tenon.designer.grid;

import dev.tenon.data.Field;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.rows.ColumnProfile;
import dev.tenon.rows.RowFilter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/**
 * A column's histogram, or its commonest values. A few values that make up much of the column share one band, each with
 * its name; otherwise there is an upright bar for each.
 */
final class MiniChart extends Pane {
    private static final int MOST_VALUES = 16;
    private static final int MOST_IN_BAND = 8;
    private static final double LEAST_SHARE_OF_BAND = 0.5;
    private static final double NARROWEST = 3;

    /** In a narrower part of the band, a name that does not fit is left out. */
    private static final double NARROWEST_NAMED = 36;

    private final Consumer<Optional<ColumnProfile.Bar>> pointed;
    private final Consumer<RowFilter> clicked;
    private List<ColumnProfile.Bar> bars = List.of();
    private boolean band;
    private long rows;

    MiniChart(Consumer<Optional<ColumnProfile.Bar>> pointed, Consumer<RowFilter> clicked) {
        this.pointed = pointed;
        this.clicked = clicked;
        getStyleClass().add("mini-chart");
    }

    void clear() {
        bars = List.of();
        getChildren().clear();
    }

    void show(Field field, ColumnProfile profile) {
        List<ColumnProfile.Bar> few =
                profile.commonest().stream().limit(MOST_IN_BAND).toList();
        rows = profile.rows();
        band = profile.histogram().isEmpty()
                && few.stream().mapToLong(ColumnProfile.Bar::rows).sum()
                        >= LEAST_SHARE_OF_BAND * (rows - profile.nulls());
        bars = !profile.histogram().isEmpty()
                ? profile.histogram()
                : band ? few : profile.commonest().stream().limit(MOST_VALUES).toList();
        Widgets.state(this, "band", band);
        Widgets.state(this, "values", profile.histogram().isEmpty());
        getChildren().setAll(bars.stream().map(bar -> view(field, bar)).toList());
    }

    private Node view(Field field, ColumnProfile.Bar bar) {
        Region view = band
                ? Widgets.label(ValueTexts.values((RowFilter.OneOf) bar.filter(), field), "chart-bar")
                : Widgets.styled(new Pane(Widgets.styled(new Region(), "chart-fill")), "chart-bar");
        view.setOnMouseEntered(event -> pointed.accept(Optional.of(bar)));
        view.setOnMouseExited(event -> pointed.accept(Optional.empty()));
        view.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                pointed.accept(Optional.empty());
                clicked.accept(bar.filter());
            }
        });
        if (!band) {
            view.getChildrenUnmodifiable().get(0).setManaged(false);
        }
        return view;
    }

    @Override
    protected void layoutChildren() {
        double most = bars.stream().mapToLong(ColumnProfile.Bar::rows).max().orElse(1);
        double shared = getWidth() - NARROWEST * bars.size();
        double x = 0;
        for (int index = 0; index < bars.size(); index++) {
            long count = bars.get(index).rows();
            double width = band ? NARROWEST + shared * count / rows : getWidth() / bars.size();
            Node view = getChildren().get(index);
            double inner = Math.rint(x + width) - Math.rint(x);
            view.resizeRelocate(Math.rint(x), 0, inner, getHeight());
            Widgets.state(view, "narrow", band && inner < Math.min(NARROWEST_NAMED, view.prefWidth(-1)));
            if (view instanceof Pane upright) {
                double height = count == 0 ? 0 : Math.max(2, Math.rint(getHeight() * count / most));
                upright.getChildren().get(0).resizeRelocate(0, getHeight() - height, inner - 1, height);
            }
            x += width;
        }
    }
}
