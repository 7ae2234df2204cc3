package dev.tenon.designer.grid;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.designer.model.RowBrowser;
import dev.tenon.designer.model.Searches;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.rows.ColumnProfile;
import dev.tenon.rows.RowFilter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.jspecify.annotations.Nullable;

/** The filter of one column: a text that its values contain, a range, and values to tick. A row must meet all three. */
final class FilterPopup {
    private static final int TYPING_MILLIS = 250;

    private final RowBrowser browser;
    private final int index;
    private final Field field;
    private final Popup popup = new Popup();
    private final TextField text = box("filter-text", "Contains");
    private final TextField from = box("filter-from", "From");
    private final TextField to = box("filter-to", "To, inclusive");
    private final ListView<ColumnProfile.Bar> values = new ListView<>();
    private final Label remark = Widgets.paragraph("", "muted", "small");

    /** The values whose tick differs from {@link #othersTicked}, by {@link #key}. */
    private final Map<String, @Nullable Object> exceptions = new LinkedHashMap<>();

    /** The column's ranges as they are, which stay unless the user types another. */
    private final List<RowFilter> ranges = new ArrayList<>();

    private boolean othersTicked = true;
    private Optional<Searches.Search> listing = Optional.empty();

    FilterPopup(RowBrowser browser, int index, Field field) {
        this.browser = browser;
        this.index = index;
        this.field = field;
        browser.query().filters().stream().filter(own -> own.field() == index).forEach(this::take);
        VBox form = Widgets.styled(Widgets.column(text), "floating", "filter-popup");
        if (field.type().isNumeric() || field.type() == FieldType.DATE || field.type() == FieldType.TIME) {
            form.getChildren().add(Widgets.row(Widgets.growing(from), Widgets.growing(to)));
        }
        values.setId("filter-values");
        values.setPlaceholder(Widgets.label("Listing the values…", "muted"));
        values.setCellFactory(list -> Widgets.cell(this::line));
        form.getChildren()
                .addAll(
                        Widgets.row(
                                Widgets.link("Tick all", () -> tickAll(true)),
                                Widgets.link("Tick none", () -> tickAll(false))),
                        Widgets.styled(values, "choices"),
                        remark,
                        Widgets.row(
                                Widgets.link("Clear filter", () -> finish(List.of())),
                                Widgets.spacer(),
                                Widgets.button("Cancel", popup::hide),
                                Widgets.button("Apply", this::apply, "accent")));
        PauseTransition typing = Widgets.delayed(TYPING_MILLIS, this::list);
        text.textProperty().addListener(any -> typing.playFromStart());
        List.of(from, to).forEach(end -> end.textProperty().addListener((property, before, now) -> ranges.clear()));
        popup.getContent().add(form);
        popup.setAutoHide(true);
        popup.setOnHidden(event -> {
            typing.stop();
            listing.ifPresent(Searches.Search::abandon);
        });
    }

    void showBelow(Node anchor) {
        Bounds bounds = anchor.localToScreen(anchor.getLayoutBounds());
        popup.show(anchor.getScene().getWindow(), bounds.getMinX(), bounds.getMaxY());
        text.requestFocus();
        list();
    }

    private void take(RowFilter filter) {
        if (filter instanceof RowFilter.OneOf oneOf) {
            othersTicked = oneOf.inverted();
            oneOf.values().forEach(value -> exceptions.put(key(value), value));
        } else if (filter instanceof RowFilter.Contains contains) {
            text.setText(contains.text());
        } else if (filter instanceof RowFilter.Between range) {
            ranges.add(range);
            from.setText(range.from() == null ? "" : Values.text(range.from()));
            to.setText(
                    range.to() == null || !range.includesEnd()
                            ? ""
                            : ValueTexts.withoutEndOfDay(Values.text(range.to())));
            if (range.to() != null && !range.includesEnd()) {
                to.setPromptText("under " + Values.text(range.to()));
            }
        }
    }

    private void list() {
        listing.ifPresent(Searches.Search::abandon);
        listing = browser.valuesOf(index, text.getText(), profile -> {
            List<ColumnProfile.Bar> bars = new ArrayList<>(profile.commonest());
            if (profile.nulls() > 0) {
                bars.add(0, new ColumnProfile.Bar(ColumnProfile.is(index, null), profile.nulls()));
            }
            values.getItems().setAll(bars);
            values.setPlaceholder(Widgets.label("No values", "muted"));
            say(
                    profile.distinct() > profile.commonest().size()
                            ? "The commonest " + profile.commonest().size() + " of "
                                    + Figures.count(profile.distinct(), "value") + ". Type above to find another."
                            : "",
                    false);
        });
    }

    private Node line(ColumnProfile.Bar bar) {
        Object value = ((RowFilter.OneOf) bar.filter()).values().get(0);
        CheckBox tick = new CheckBox(ValueTexts.of(field, value));
        tick.setMnemonicParsing(false);
        tick.setSelected(othersTicked != exceptions.containsKey(key(value)));
        tick.setOnAction(event -> {
            if (tick.isSelected() == othersTicked) {
                exceptions.remove(key(value));
            } else {
                exceptions.put(key(value), value);
            }
        });
        Widgets.state(tick, "absent", value == null);
        Label rows = Widgets.label(Figures.count(bar.rows()), "muted", "small");
        rows.setMinWidth(Region.USE_PREF_SIZE);
        return Widgets.row(tick, Widgets.spacer(), rows);
    }

    private void tickAll(boolean ticked) {
        othersTicked = ticked;
        exceptions.clear();
        values.refresh();
    }

    private void apply() {
        List<RowFilter> filters = new ArrayList<>(ranges);
        try {
            if (ranges.isEmpty() && !(from.getText().isBlank() && to.getText().isBlank())) {
                filters.add(RowFilter.Between.typed(index, field, from.getText(), to.getText()));
            }
        } catch (TenonException e) {
            say(String.valueOf(e.getMessage()), true);
            return;
        }
        if (!text.getText().isEmpty()) {
            filters.add(new RowFilter.Contains(index, text.getText()));
        }
        if (!othersTicked || !exceptions.isEmpty()) {
            filters.add(new RowFilter.OneOf(index, new ArrayList<>(exceptions.values()), othersTicked));
        }
        finish(filters);
    }

    private void finish(List<RowFilter> filters) {
        popup.hide();
        browser.filter(index, filters);
    }

    private void say(String message, boolean failed) {
        remark.setText(message);
        Widgets.state(remark, "failed", failed);
    }

    /** Tells null from the text {@code null}, and compares bytes by their content. */
    private static String key(@Nullable Object value) {
        return value == null ? "" : "=" + Values.text(value);
    }

    private TextField box(String id, String prompt) {
        TextField box = new TextField();
        box.setId(id);
        box.setPromptText(prompt);
        box.setAccessibleText(prompt);
        box.setOnAction(event -> apply());
        return box;
    }
}
