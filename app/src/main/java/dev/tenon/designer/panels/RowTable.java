package dev.tenon.designer.panels;

import dev.tenon.data.Field;
import dev.tenon.data.Values;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.event.Event;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TablePosition;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.TableColumnHeader;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Rows in typed columns that sort, filter and copy. */
final class RowTable extends TableView<SampleTable.Row> {
    private static final double CHARACTER = 7.4;

    final BooleanProperty profiled = new SimpleBooleanProperty();

    private final ObservableList<SampleTable.Row> all = FXCollections.observableArrayList();
    private final javafx.collections.transformation.FilteredList<SampleTable.Row> matching = all.filtered(row -> true);
    private final List<Label> profiles = new ArrayList<>();
    private final Function<Field, ColumnMenu> menus;
    private List<Field> fields = List.of();

    RowTable(Function<Field, ColumnMenu> menus) {
        this.menus = menus;
        javafx.collections.transformation.SortedList<SampleTable.Row> sorted = matching.sorted();
        sorted.comparatorProperty().bind(comparatorProperty());
        setItems(sorted);
        profiled.addListener((property, before, now) -> Widgets.state(this, "profiled", now));
        setId("rows");
        setAccessibleText("Rows");
        setFixedCellSize(24);
        setPlaceholder(Widgets.label("No rows", "muted"));
        getSelectionModel().setCellSelectionEnabled(true);
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        MenuItem copy = new MenuItem("Copy");
        copy.setOnAction(event -> copySelection());
        MenuItem copyAll = new MenuItem("Copy all with the header");
        copyAll.setOnAction(event -> copyAll());
        ContextMenu cellMenu = new ContextMenu(copy, copyAll);
        cellMenu.setOnShowing(event -> {
            cellMenu.getItems().setAll(List.of(copy, copyAll));
            TablePosition<?, ?> cell = getFocusModel().getFocusedCell();
            if (cell.getTableColumn() != null
                    && cell.getRow() >= 0
                    && cell.getTableColumn().getUserData() instanceof Field field) {
                cellMenu.getItems().add(new SeparatorMenuItem());
                cellMenu.getItems()
                        .addAll(menus.apply(field)
                                .valueItems(cell.getTableColumn().getCellData(cell.getRow())));
            }
        });
        setContextMenu(cellMenu);
        openColumnMenusOnRightClick();
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShortcutDown() && event.getCode() == KeyCode.C) {
                copySelection();
                event.consume();
            }
        });
    }

    private void openColumnMenusOnRightClick() {
        // A header would sort on a click of any button.
        addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            if (event.getButton() == MouseButton.SECONDARY && headerUnder(event).isPresent()) {
                event.consume();
            }
        });
        addEventFilter(
                ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                event -> headerUnder(event).ifPresent(header -> {
                    if (header.lookup(".column-menu") instanceof Button more) {
                        more.fire();
                        event.consume();
                    }
                }));
    }

    private static Optional<Node> headerUnder(Event event) {
        return Widgets.outwardFrom(event.getTarget())
                .filter(TableColumnHeader.class::isInstance)
                .findFirst();
    }

    /** The columns keep their widths and order while the fields stay the same. */
    void show(SampleTable table) {
        if (!table.schema().fields().equals(fields)) {
            all.clear();
            fields = table.schema().fields();
            profiles.clear();
            getColumns().setAll(List.of(numberColumn()));
            for (int field = 0; field < fields.size(); field++) {
                getColumns().add(column(field, table.profiles().get(field).width()));
            }
        }
        for (int field = 0; field < fields.size(); field++) {
            SampleTable.Profile profile = table.profiles().get(field);
            String text = Figures.count(profile.nulls(), "null") + "\n" + Figures.count(profile.distinct())
                    + " distinct\n" + profile.range();
            profiles.get(field).setText(text);
            profiles.get(field).setTooltip(Widgets.tooltip("In the rows shown:\n" + text));
        }
        all.setAll(table.rows());
    }

    void filter(String text) {
        String wanted = text.toLowerCase(Locale.ROOT);
        matching.setPredicate(row -> row.searchText().contains(wanted));
    }

    private TableColumn<SampleTable.Row, Integer> numberColumn() {
        TableColumn<SampleTable.Row, Integer> column = new TableColumn<>("#");
        column.setCellValueFactory(
                cell -> new ReadOnlyObjectWrapper<>(cell.getValue().number()));
        column.getStyleClass().add("row-number");
        column.setPrefWidth(48);
        column.setReorderable(false);
        return column;
    }

    private TableColumn<SampleTable.Row, Object> column(int index, int characters) {
        Field field = fields.get(index);
        Label profile = Widgets.label("", "column-type");
        profile.visibleProperty().bind(profiled);
        profile.managedProperty().bind(profiled);
        profiles.add(profile);
        TableColumn<SampleTable.Row, Object> column = new TableColumn<>();
        ContextMenu menu = new ContextMenu();
        Button more = Widgets.iconButton(Feather.CHEVRON_DOWN, "Edit the column " + field.name(), () -> {});
        more.setId("column-menu-" + index);
        more.getStyleClass().add("column-menu");
        more.setOnAction(event -> {
            menu.getItems().setAll(menus.apply(field).columnItems());
            menu.show(more, Side.BOTTOM, 0, 0);
        });
        column.setUserData(field);
        column.setGraphic(Widgets.styled(
                new VBox(
                        new HBox(Widgets.label(field.name(), "column-name"), more),
                        Widgets.label(field.typeName(), "column-type"),
                        profile),
                "column-title"));
        column.setCellValueFactory(
                cell -> new ReadOnlyObjectWrapper<>(cell.getValue().values().get(index)));
        column.setCellFactory(any -> new ValueCell());
        column.setComparator(SampleTable::compare);
        column.setPrefWidth(44
                + CHARACTER
                        * Math.max(
                                Math.max(8, characters),
                                Math.max(field.name().length(), field.typeName().length() - 2)));
        if (field.type().isNumeric()) {
            column.getStyleClass().add("numeric");
        }
        return column;
    }

    private void copySelection() {
        Map<Integer, Map<Integer, String>> cells = new TreeMap<>();
        for (TablePosition<?, ?> cell : getSelectionModel().getSelectedCells()) {
            cells.computeIfAbsent(cell.getRow(), row -> new TreeMap<>())
                    .put(cell.getColumn(), copied(cell.getTableColumn().getCellData(cell.getRow())));
        }
        Widgets.copy(cells.values().stream()
                .map(row -> String.join("\t", row.values()))
                .collect(Collectors.joining("\n")));
    }

    private void copyAll() {
        Widgets.copy(Stream.concat(
                        Stream.of(fields.stream().map(Field::name).toList()),
                        getItems().stream().map(SampleTable.Row::values))
                .map(row -> row.stream().map(RowTable::copied).collect(Collectors.joining("\t")))
                .collect(Collectors.joining("\n")));
    }

    /** Quoted as spreadsheets expect. */
    private static String copied(@Nullable Object value) {
        String text = value == null ? "" : Values.text(value);
        return text.chars().anyMatch(c -> c == '\t' || c == '\n' || c == '"')
                ? '"' + text.replace("\"", "\"\"") + '"'
                : text;
    }
}
