package dev.tenon.graph;

import org.jspecify.annotations.Nullable;

/** An {@code Edge} element whose ends are well formed. */
public record GraphEdge(Element element, PortRef from, PortRef to) {
    public static GraphEdge of(String id, PortRef from, PortRef to) {
        return new GraphEdge(Element.named("Edge").withAttribute("id", id), from, to).between(from, to);
    }

    public String id() {
        return element.setting("id");
    }

    /** The id of its metadata, or null if it takes its schema from its source. */
    public @Nullable String metadata() {
        String id = element.setting("metadata");
        return id.isBlank() ? null : id;
    }

    public int line() {
        return element.line();
    }

    public GraphEdge between(PortRef newFrom, PortRef newTo) {
        return new GraphEdge(
                element.with("fromNode", newFrom.toString()).with("toNode", newTo.toString()), newFrom, newTo);
    }

    /** Changes a setting other than the ends; see {@link Element#with}. */
    public GraphEdge with(String setting, @Nullable String value) {
        return new GraphEdge(element.with(setting, value), from, to);
    }
}
