package dev.tenon.designer.edit;

import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Passwords;
import java.util.List;
import java.util.Locale;

/** The database connections of a graph. A password is saved only as a reference to a parameter. */
public final class Connections {
    public static final String ELEMENT = "Connection";

    private Connections() {}

    public static List<Element> of(Graph graph) {
        return graph.globals(ELEMENT);
    }

    public static Graph add(Graph graph, String id) {
        return graph.withGlobal(
                Element.named(ELEMENT).with("id", id).with("type", "JDBC").with("dbURL", ""));
    }

    public static String setting(Graph graph, String id, String setting) {
        return Globals.setting(graph, ELEMENT, id, setting);
    }

    public static Graph with(Graph graph, String id, String setting, String value) {
        return Globals.with(graph, ELEMENT, id, setting, value);
    }

    /** The parameter or environment variable that holds the connection's password. */
    public static String passwordParameter(Graph graph, String id) {
        String written = setting(graph, id, "password");
        return Passwords.isReference(written)
                ? written.substring(2, written.length() - 1)
                : id.toUpperCase(Locale.ROOT).replaceAll("\\W", "_").replaceFirst("^\\d", "_$0") + "_PASSWORD";
    }
}
