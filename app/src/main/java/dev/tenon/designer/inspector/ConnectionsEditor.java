package dev.tenon.designer.inspector;

import dev.tenon.designer.edit.Connections;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Button;

/** Every connection of the graph. */
final class ConnectionsEditor extends Form {
    private final List<Editor> cards = new ArrayList<>();

    ConnectionsEditor(OpenGraph open) {
        Document document = open.document;
        Editor list = Controls.rebuilt(
                () -> Connections.of(document.graph()).stream()
                        .map(connection -> connection.setting("id"))
                        .toList(),
                ids -> {
                    cards.clear();
                    ids.forEach(id -> cards.add(new ConnectionCard(open, id)));
                    return ids.isEmpty()
                            ? List.of(Widgets.paragraph(
                                    "PostgreSQL, Firebird and SQLite need no driver; any other takes a jar.",
                                    "muted",
                                    "small"))
                            : cards.stream().map(Editor::view).toList();
                });
        Button add = Widgets.link(
                "+ Add connection", () -> document.edit(graph -> Connections.add(graph, graph.freshId("DB"))));
        add(Controls.titled("Connections", list.view(), add), list);
    }

    @Override
    public void refresh() {
        super.refresh();
        cards.forEach(Editor::refresh);
    }
}
