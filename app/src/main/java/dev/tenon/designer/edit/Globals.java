package dev.tenon.designer.edit;

import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;

/** Edits the connections, sequences and lookup tables that a graph defines for all its nodes. */
public final class Globals {
    public static final String SEQUENCE = "Sequence";
    public static final String LOOKUP_TABLE = "LookupTable";
    public static final String SIMPLE_LOOKUP = "simpleLookup";

    private Globals() {}

    public static Graph addSequence(Graph graph) {
        return graph.withGlobal(named(graph, SEQUENCE, "SEQUENCE")
                .with("type", "PRIMITIVE_SEQUENCE")
                .with("start", "1")
                .with("step", "1"));
    }

    public static Graph addLookupTable(Graph graph) {
        return graph.withGlobal(named(graph, LOOKUP_TABLE, "TABLE").with("type", SIMPLE_LOOKUP));
    }

    /** Empty if there is no such element or setting. */
    public static String setting(Graph graph, String element, String id, String setting) {
        return graph.global(element, id).map(found -> found.setting(setting)).orElse("");
    }

    /** An empty value removes the setting. */
    public static Graph with(Graph graph, String element, String id, String setting, String value) {
        return graph.global(element, id)
                .map(found -> graph.withGlobal(found.with(setting, value.isEmpty() ? null : value)))
                .orElse(graph);
    }

    /** CloverETL keeps a sequence in a file only if its type says so. */
    public static Graph withSequenceFile(Graph graph, String id, String file) {
        Graph typed = with(graph, SEQUENCE, id, "type", file.isEmpty() ? "PRIMITIVE_SEQUENCE" : "SIMPLE_SEQUENCE");
        return with(typed, SEQUENCE, id, "fileURL", file);
    }

    private static Element named(Graph graph, String element, String stem) {
        String id = graph.freshId(stem);
        return Element.named(element).with("id", id).with("name", id);
    }
}
