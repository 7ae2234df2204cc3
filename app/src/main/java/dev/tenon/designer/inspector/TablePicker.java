package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.component.spi.Databases;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Lists the tables of a node's connection, on request. A click chooses one as the node's table, or writes a query of
 * it. Once listed, tables and columns are also completed in SQL.
 */
final class TablePicker implements Editor {
    private static final double ROW = 40;
    private static final int ROWS_IN_VIEW = 5;

    private final Setting setting;
    private final TextField filter = new TextField();
    private final ListView<Databases.Table> list = Widgets.styled(new ListView<>(), "choices");
    private final VBox found = Widgets.column(filter, list);
    private final VBox view;

    /** @param use what a click on a table writes into the setting; null if tables are only listed */
    TablePicker(Setting setting, @Nullable Function<Databases.Table, String> use) {
        this.setting = setting;
        ServerRequest<List<Databases.Table>> request =
                new ServerRequest<>(use == null ? "List tables" : "Choose a table", this::fetch, tables -> {
                    setting.open().tables.put(connection(setting), tables);
                    Widgets.show(found, !tables.isEmpty());
                    narrow();
                    Platform.runLater(filter::requestFocus);
                    return tables.isEmpty() ? "The database has no tables yet." : "";
                });
        request.setId("list-tables");
        filter.setPromptText("Find a table or column");
        filter.textProperty().addListener(text -> narrow());
        list.setId("tables");
        list.setAccessibleText("Tables");
        list.setFixedCellSize(ROW);
        list.setCellFactory(any -> Widgets.cell(table -> new VBox(
                Widgets.label(table.name(), "table-name"),
                Widgets.label(
                        table.columns().stream().map(Databases.Column::name).collect(Collectors.joining(", ")),
                        "muted",
                        "small"))));
        Runnable choose = () -> {
            Databases.Table chosen = list.getSelectionModel().getSelectedItem();
            if (use != null && chosen != null) {
                setting.set(use.apply(chosen));
                Widgets.show(found, false);
            }
        };
        list.setOnMouseClicked(event -> choose.run());
        list.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                choose.run();
            }
        });
        filter.setOnAction(event -> {
            list.getSelectionModel().selectFirst();
            choose.run();
        });
        Widgets.show(found, false);
        view = Widgets.column(request, found);
    }

    /** The value of the node's connection setting. */
    static String connection(Setting setting) {
        GraphNode node = setting.open().document.graph().node(setting.node()).orElse(null);
        return node == null
                ? ""
                : Nodes.declaration(node)
                        .flatMap(known -> known.firstOfKind(Attribute.Kind.CONNECTION))
                        .map(attribute -> node.setting(attribute.name()))
                        .orElse("");
    }

    /** A query of the whole table; for a join, of the rows whose first column named like a master field equals the key. */
    static String query(Setting setting, Databases.Table table) {
        String columns = table.columns().isEmpty()
                ? "*"
                : table.columns().stream().map(Databases.Column::sql).collect(Collectors.joining(", "));
        Schema master = setting.input(0).orElse(null);
        return "select " + columns + "\nfrom " + table.sql()
                + (master == null || table.columns().isEmpty()
                        ? ""
                        : "\nwhere "
                                + table.columns().stream()
                                        .filter(column -> master.indexOf(column.name()) >= 0)
                                        .findFirst()
                                        .orElse(table.columns().get(0))
                                        .sql()
                                + " = ?");
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {
        Widgets.show(view, !connection(setting).isEmpty());
    }

    private void narrow() {
        String wanted = filter.getText().strip().toLowerCase(Locale.ROOT);
        list.getItems()
                .setAll(setting.open().tables.getOrDefault(connection(setting), List.of()).stream()
                        .filter(table -> Stream.concat(
                                        Stream.of(table.name()),
                                        table.columns().stream().map(Databases.Column::name))
                                .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(wanted)))
                        .toList());
        list.setPrefHeight(Math.max(1, Math.min(ROWS_IN_VIEW, list.getItems().size())) * ROW + 4);
        list.setMinHeight(list.getPrefHeight());
    }

    private Callable<CompletableFuture<List<Databases.Table>>> fetch() {
        Graph graph = setting.open().document.graph();
        Function<Graph, Project> projects = setting.open().document.projects();
        String connection = connection(setting);
        return () -> {
            Project project = projects.apply(graph);
            return Databases.installed().tables(graph, project, project.expand(connection));
        };
    }
}
