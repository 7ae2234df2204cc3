package dev.tenon.designer.inspector;

import dev.tenon.component.spi.Databases;
import dev.tenon.designer.edit.Connections;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Passwords;
import dev.tenon.graph.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** One connection's address, user, password and driver, and a button that tries them. */
final class ConnectionCard implements Editor {
    private final Document document;
    private final String id;
    private final VBox card = Widgets.styled(Widgets.column(), "card");
    private final List<Editor> fields = new ArrayList<>();
    private final Label passwordNote = Widgets.paragraph("", "muted", "small");

    ConnectionCard(OpenGraph open, String id) {
        this.document = open.document;
        this.id = id;
        PasswordField password = new PasswordField();
        password.setPromptText("password");
        password.setId("connection-password");
        fields.add(Controls.text(
                document,
                password,
                "Password",
                () -> document.passwords().getOrDefault(parameter(), ""),
                this::typePassword));
        Editor address = address();
        fields.add(address);
        Button remove =
                Widgets.link("Remove", () -> document.edit(graph -> graph.withoutGlobal(Connections.ELEMENT, id)));
        card.getChildren()
                .addAll(
                        Widgets.label(id, "form-label"),
                        address.view(),
                        Widgets.row(Widgets.growing(field("user", "User", "user")), Widgets.growing(password)),
                        passwordNote,
                        field("driverLibrary", "Driver jar", "driver jar, for other databases"),
                        new ServerRequest<>("Test", this::test, product -> "Connected to " + product + ".", remove));
    }

    @Override
    public Node view() {
        return card;
    }

    @Override
    public void refresh() {
        fields.forEach(Editor::refresh);
        String written = Connections.setting(document.graph(), id, "password");
        Widgets.say(
                passwordNote,
                written.isEmpty()
                        ? ""
                        : Passwords.isReference(written)
                                ? "Saved as " + written + ". Type it again next time, or set that environment variable."
                                : "The file holds this password as plain text. Type it here to take it out.");
    }

    private TextField field(String setting, String name, String prompt) {
        TextField field = new TextField();
        field.setPromptText(prompt);
        field.setId("connection-" + setting);
        fields.add(Controls.text(
                document,
                field,
                name,
                () -> Connections.setting(document.graph(), id, setting),
                text -> document.type(field, graph -> Connections.with(graph, id, setting, text))));
        return field;
    }

    private void typePassword(String password) {
        String parameter = parameter();
        document.rememberPassword(parameter, password);
        if (!Connections.setting(document.graph(), id, "dbURL").contains("${" + parameter + "}")) {
            document.type(
                    this,
                    graph -> Connections.with(graph, id, "password", password.isEmpty() ? "" : "${" + parameter + "}"));
        }
    }

    private String parameter() {
        return Connections.passwordParameter(document.graph(), id);
    }

    /** The address is saved only once it is complete, so that a password in it can be taken out before it reaches the graph. */
    private Editor address() {
        return new RebuiltEditor<>(() -> Connections.setting(document.graph(), id, "dbURL"), url -> {
            TextField field = Controls.committed(
                    "Address",
                    url,
                    typed -> document.edit(graph -> Connections.with(
                            graph, id, "dbURL", Passwords.replaceInUrl(typed.strip(), this::keptInMemory))));
            field.setPromptText("postgres://host:5432/db or sqlite:shop.db");
            field.setId("connection-dbURL");
            return List.of(field);
        });
    }

    private String keptInMemory(String password) {
        if (password.isEmpty() || Passwords.isReference(password)) {
            return password;
        }
        document.rememberPassword(parameter(), password);
        return "${" + parameter() + "}";
    }

    private Callable<CompletableFuture<String>> test() {
        Graph graph = document.graph();
        Function<Graph, Project> projects = document.projects();
        return () -> Databases.installed().test(graph, projects.apply(graph), id);
    }
}
