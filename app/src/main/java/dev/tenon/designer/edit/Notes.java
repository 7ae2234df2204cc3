package dev.tenon.designer.edit;

import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The notes on the canvas. */
public final class Notes {
    /** The least width and height. */
    public static final double SMALLEST = 40;

    private Notes() {}

    public static boolean isNote(Element element) {
        return element.name().equals("Note") || element.name().equals("RichTextNote");
    }

    public static List<Element> of(Graph graph) {
        return graph.globals().stream().filter(Notes::isNote).toList();
    }

    public static Optional<Element> find(Graph graph, String id) {
        return of(graph).stream().filter(note -> note.setting("id").equals(id)).findFirst();
    }

    public static Graph add(Graph graph, String id, double x, double y) {
        Element note = Element.named("Note").with("id", id).with("text", "");
        return new CanvasLayout(graph.withGlobal(note)).placed(Map.of(id, new Box(x, y, 240, 96)));
    }

    public static Graph withText(Graph graph, String id, String text) {
        return find(graph, id)
                .map(note -> graph.withGlobal(note.with("text", text)))
                .orElse(graph);
    }

    /** The title and text, without the heading marks of CloverETL's rich notes. */
    public static String shownText(Element note) {
        String text = note.setting("text").replaceAll("(?m)^h[1-6]\\. ", "");
        return (note.setting("title") + "\n" + text).strip();
    }
}
