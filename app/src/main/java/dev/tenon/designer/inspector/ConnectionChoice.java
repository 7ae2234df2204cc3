package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.designer.edit.Connections;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Passwords;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;

/** Which connection a node uses, with that connection's own settings below. */
final class ConnectionChoice extends Form {
    private final List<Editor> card = new ArrayList<>();

    ConnectionChoice(Setting setting) {
        Document document = setting.open().document;
        Editor choice = Controls.choice(
                setting.attribute().label(),
                () -> Stream.concat(
                                Connections.of(document.graph()).stream().map(connection -> connection.setting("id")),
                                Stream.of(setting.written()).filter(written -> !written.isEmpty()))
                        .distinct()
                        .map(value -> new Attribute.Choice(value, Passwords.replaceInUrl(value, password -> "•••")))
                        .toList(),
                setting::written,
                setting::set);
        Button add = Widgets.link(
                "+ New connection",
                () -> document.edit(graph -> {
                    String id = graph.freshId("DB");
                    return Nodes.set(Connections.add(graph, id), setting.node(), setting.attribute(), id);
                }));
        add.setId("new-connection");
        Editor details = new RebuiltEditor<>(
                () -> document.graph()
                        .global(Connections.ELEMENT, setting.written())
                        .map(connection -> connection.setting("id")),
                chosen -> {
                    card.clear();
                    chosen.ifPresent(id -> card.add(Controls.fold(
                            "Address and password",
                            Connections.setting(document.graph(), id, "dbURL").isEmpty()
                                    || !setting.problems().isEmpty(),
                            () -> new ConnectionCard(setting.open(), id))));
                    return card.stream().map(Editor::view).toList();
                });
        add(
                Controls.titled(setting.attribute().label(), Widgets.column(choice.view(), details.view()), add),
                choice,
                details);
    }

    @Override
    public void refresh() {
        super.refresh();
        card.forEach(Editor::refresh);
    }
}
