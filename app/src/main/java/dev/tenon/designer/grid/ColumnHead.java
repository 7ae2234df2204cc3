package dev.tenon.designer.grid;

import dev.tenon.data.Field;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyPart;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.RowBrowser;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.rows.ColumnProfile;
import dev.tenon.rows.RowFilter;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The head of a column: its name, which sorts, the buttons for its filter and its menu, and its profile. */
final class ColumnHead extends VBox {
    static final double TITLE_HEIGHT = 26;
    static final double PROFILE_HEIGHT = 44;

    private final OpenGraph open;
    private final int index;
    private final Field field;
    private final Label sortMark = Widgets.label("", "sort-mark");
    private final Button filter;
    private final Button more;
    private final HBox title;
    private final ContextMenu menu = new ContextMenu();
    private final MiniChart chart = new MiniChart(this::point, this::narrow);
    private final Label counts = Widgets.label("", "column-figures");
    private final Label range = Widgets.label("", "column-figures");
    private final VBox figures = new VBox(chart, counts, range);
    private @Nullable ColumnProfile profile;

    ColumnHead(OpenGraph open, int index, Field field) {
        this.open = open;
        this.index = index;
        this.field = field;
        filter = Widgets.iconButton(Feather.FILTER, "Filter by " + field.name(), this::showFilter);
        more = Widgets.iconButton(Feather.CHEVRON_DOWN, "Edit the column " + field.name(), this::showMenu);
        filter.setId("column-filter-" + index);
        more.setId("column-menu-" + index);
        Label name = Widgets.label(field.name(), "column-name");
        Label type = Widgets.label(field.typeName(), "column-type");
        sortMark.setMinWidth(Region.USE_PREF_SIZE);
        title = Widgets.styled(new HBox(name, sortMark, type, Widgets.spacer(), filter, more), "column-title");
        title.setId("column-" + index);
        title.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                open.browser.cycleSort(index, event.isShiftDown());
            }
        });
        name.setOnMouseEntered(event -> name.setTooltip(Widgets.tooltip(
                field.name() + ", " + field.typeName() + "\nClick to sort; Shift+click to sort by this too")));
        setOnContextMenuRequested(event -> {
            showMenu();
            event.consume();
        });
        counts.setOnMouseClicked(event -> {
            if (open.browser.areProfilesDeclined()) {
                open.browser.resumeProfiles();
            } else if (profile != null && profile.nulls() > 0 && event.getButton() == MouseButton.PRIMARY) {
                narrow(ColumnProfile.is(index, null));
            }
        });
        setId("head-" + index);
        setManaged(false);
        getStyleClass().add("column-head");
        getChildren().addAll(title, figures);
    }

    /** The width at which the name, the type and a mark for the order all show. */
    double titleWidth() {
        applyCss();
        return Math.ceil(title.prefWidth(-1)
                        + getInsets().getLeft()
                        + getInsets().getRight())
                + 12;
    }

    void refresh(boolean profiled) {
        RowBrowser.Query query = open.browser.query();
        int ascending = query.order().indexOf(new KeyPart(index, false));
        int place = Math.max(ascending, query.order().indexOf(new KeyPart(index, true)));
        sortMark.setText(
                place < 0 ? "" : (ascending >= 0 ? "↑" : "↓") + (query.order().size() > 1 ? place + 1 : ""));
        Widgets.state(filter, "active", query.filters().stream().anyMatch(own -> own.field() == index));
        Widgets.show(figures, profiled);
        ColumnProfile latest = open.browser.profile(index).orElse(null);
        if (latest == null || !latest.equals(profile)) {
            profile = latest;
            showProfile();
        }
    }

    void showFilter() {
        new FilterPopup(open.browser, index, field).showBelow(filter);
    }

    void showMenu() {
        open.browser.shown().ifPresent(shown -> {
            menu.getItems().setAll(new ColumnMenu(open, shown.source().output(), field).columnItems());
            menu.show(more, Side.BOTTOM, 0, 0);
        });
    }

    private void showProfile() {
        ColumnProfile known = profile;
        Widgets.state(counts, "clickable", known == null ? open.browser.areProfilesDeclined() : known.nulls() > 0);
        if (known == null) {
            chart.clear();
            counts.setText(open.browser.areProfilesDeclined() ? "Click to profile" : "…");
            range.setText("");
            counts.setTooltip(null);
            range.setTooltip(null);
            return;
        }
        chart.show(field, known);
        point(Optional.empty());
        range.setTooltip(Widgets.tooltip(details(known)));
        counts.setTooltip(range.getTooltip());
    }

    /** The figures give way to those of the bar under the pointer. */
    private void point(Optional<ColumnProfile.Bar> bar) {
        ColumnProfile known = profile;
        if (known == null) {
            return;
        }
        Number sum = known.sum();
        String extremes = known.least() == null
                ? ""
                : ValueTexts.cut(ValueTexts.of(field, known.least()), 19) + " – "
                        + ValueTexts.of(field, known.greatest());
        counts.setText(bar.map(
                        own -> Figures.count(own.rows(), "row") + " · " + Figures.percent(own.rows(), known.rows()))
                .orElse(Figures.count(known.distinct()) + " distinct · " + Figures.count(known.nulls(), "null")));
        range.setText(bar.map(own -> describe(own.filter()))
                .orElse(extremes + (sum == null ? "" : " · Σ " + ValueTexts.brief(sum))));
    }

    /** The width at which the range and the sum both show. */
    double figuresWidth() {
        return profile == null || profile.sum() == null || chart.isHover()
                ? 0
                : Math.ceil(range.prefWidth(-1)
                        + getInsets().getLeft()
                        + getInsets().getRight());
    }

    private String describe(RowFilter bar) {
        return bar instanceof RowFilter.Between between
                ? ValueTexts.of(field, between.from())
                        + (between.to() == null ? " and above" : " to < " + ValueTexts.of(field, between.to()))
                : ValueTexts.values((RowFilter.OneOf) bar, field);
    }

    private String details(ColumnProfile known) {
        boolean whole =
                open.browser.shown().filter(shown -> shown.source().whole()).isPresent();
        boolean filtered = !open.browser.query().filters().isEmpty();
        return (filtered
                        ? "In the " + Figures.count(known.rows(), "matching row") + (whole ? "" : " among the first")
                        : (whole ? "In all " : "Only in the first ") + Figures.count(known.rows(), "row"))
                + "\nDistinct values: " + Figures.count(known.distinct())
                + "\nNulls: " + Figures.count(known.nulls())
                + (known.least() == null
                        ? ""
                        : "\nLeast: " + Values.describe(known.least()) + "\nGreatest: "
                                + Values.describe(known.greatest()))
                + (known.sum() == null ? "" : "\nSum: " + Values.text(known.sum()));
    }

    /** The bars are of the rows in view, so a range adds to the column's filters. A single value makes them needless. */
    private void narrow(RowFilter bar) {
        Stream<RowFilter> earlier = open.browser.query().filters().stream()
                .filter(own -> own.field() == index && bar instanceof RowFilter.Between);
        open.browser.filter(
                index, Stream.concat(earlier, Stream.of(bar)).distinct().toList());
    }
}
