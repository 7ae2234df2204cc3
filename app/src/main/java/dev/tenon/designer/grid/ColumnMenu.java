package dev.tenon.designer.grid;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Values;
import dev.tenon.designer.edit.ColumnEdits;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.TextPrompt;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The menu items by which a column of the grid edits the graph. */
final class ColumnMenu {
    private static final int LONGEST_VALUE = 24;

    private final OpenGraph open;
    private final PortRef output;
    private final Field field;

    /** @param output the one whose rows the grid shows */
    ColumnMenu(OpenGraph open, PortRef output, Field field) {
        this.open = open;
        this.output = output;
        this.field = field;
    }

    /** For the column's head. */
    List<MenuItem> columnItems() {
        List<MenuItem> items = new ArrayList<>();
        items.add(asking(
                "Rename",
                texts -> edits -> edits.rename(texts.get(0).strip()),
                new TextPrompt.Entry("New name", field.name())));
        items.add(item("Remove", ColumnEdits::remove));
        items.add(submenu("Change type", conversions()));
        items.add(new SeparatorMenuItem());
        if (field.type() == FieldType.STRING) {
            items.addAll(textItems());
        }
        if (field.type() != FieldType.BYTE) {
            items.add(asking(
                    "Fill blanks",
                    texts -> edits -> edits.fillBlanks(texts.get(0)),
                    new TextPrompt.Entry("Fill blanks with", field.type().isNumeric() ? "0" : "")));
        }
        items.add(new SeparatorMenuItem());
        items.add(item("Add a sort, ascending", edits -> edits.sort(false)));
        items.add(item("Add a sort, descending", edits -> edits.sort(true)));
        items.add(item("Group by", ColumnEdits::group));
        return items;
    }

    /** For a cell of the column. */
    List<MenuItem> valueItems(@Nullable Object value) {
        if (field.type() == FieldType.BYTE && value != null) {
            return List.of();
        }
        String text = value == null ? "no value" : Values.text(value).replace('\n', ' ');
        String shown = text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "…" : text;
        String rows = " rows with " + (value == null ? shown : "“" + shown + "”");
        return List.of(
                item("Keep only" + rows, edits -> edits.filter(value, true)),
                item("Drop" + rows, edits -> edits.filter(value, false)));
    }

    private List<MenuItem> textItems() {
        return List.of(
                computing("Trim spaces", column -> column + ".trim()"),
                submenu(
                        "Change case",
                        List.of(
                                computing("UPPER CASE", column -> column + ".toUpperCase()"),
                                computing("lower case", column -> column + ".toLowerCase()"))),
                asking(
                        "Replace",
                        texts -> edits -> edits.replace(texts.get(0), texts.get(1)),
                        new TextPrompt.Entry("Replace", ""),
                        new TextPrompt.Entry("With", "")),
                asking(
                        "Split",
                        texts -> edits -> edits.split(texts.get(0)),
                        new TextPrompt.Entry("Split in two at the first", ",")));
    }

    /** A value that does not convert fails the run, and the preview shows which. */
    private List<MenuItem> conversions() {
        MenuItem text = computing("Text", column -> "String(" + column + ")");
        MenuItem decimal = computing("Decimal number", column -> "toDecimal(" + column + ")");
        return switch (field.type()) {
            case STRING ->
                List.of(
                        computing("Whole number", column -> "toLong(" + column + ")"),
                        decimal,
                        asking(
                                "Date",
                                texts -> edits -> edits.compute(column ->
                                        "str2date(" + column + ", " + Spelling.literal(texts.get(0)) + ", true)"),
                                new TextPrompt.Entry("How the dates are written, such as dd.MM.yyyy", "yyyy-MM-dd")),
                        computing("True or false", column -> "str2bool(" + column + ")"));
            case INTEGER, LONG -> List.of(text, decimal);
            case DECIMAL, NUMBER ->
                List.of(text, computing("Whole number, rounded", column -> "toLong(round(toDecimal(" + column + ")))"));
            case DATE ->
                List.of(
                        text,
                        computing("Date without its time", column -> "extractDate(" + column + ")"),
                        computing("Month, as 2025-03", column -> "date2str(" + column + ", \"yyyy-MM\")"),
                        computing("Year", column -> "getYear(" + column + ")"));
            case BOOLEAN -> List.of(text, computing("1 or 0", column -> "bool2num(" + column + ")"));
            default -> List.of(text);
        };
    }

    private MenuItem computing(String label, UnaryOperator<String> expression) {
        return item(label, edits -> edits.compute(expression));
    }

    private MenuItem item(String label, Function<ColumnEdits, ColumnEdits.Edited> edit) {
        MenuItem item = new MenuItem(label);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> open.editColumn(output, field.name(), edit));
        return item;
    }

    /** The form opens where the menu was. */
    private MenuItem asking(
            String action,
            Function<List<String>, Function<ColumnEdits, ColumnEdits.Edited>> edit,
            TextPrompt.Entry... entries) {
        MenuItem item = new MenuItem(action + "…");
        item.setOnAction(event -> {
            ContextMenu menu = (item.getParentMenu() == null ? item : item.getParentMenu()).getParentPopup();
            Window owner = menu.getOwnerWindow();
            Point2D place = new Point2D(menu.getAnchorX(), menu.getAnchorY());
            Platform.runLater(() -> TextPrompt.show(
                    owner,
                    place,
                    action,
                    List.of(entries),
                    texts -> open.editColumn(output, field.name(), edit.apply(texts))));
        });
        return item;
    }

    private static Menu submenu(String label, List<MenuItem> items) {
        Menu menu = new Menu(label);
        menu.getItems().setAll(items);
        return menu;
    }
}
