package dev.tenon.graph;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code Node} element and the number of the phase that holds it. */
public record GraphNode(Element element, int phase) {
    public static GraphNode of(String id, String type) {
        return new GraphNode(Element.named("Node").withAttribute("id", id).withAttribute("type", type), 0);
    }

    public String id() {
        return element.setting("id");
    }

    public String type() {
        return element.setting("type");
    }

    /** The name that the user gave it, else its id. */
    public String label() {
        return setting("guiName").isBlank() ? id() : setting("guiName");
    }

    public int line() {
        return element.line();
    }

    /** See {@link Element#settings()}. */
    public Map<String, String> settings() {
        return element.settings();
    }

    /** See {@link Element#setting}. */
    public String setting(String setting) {
        return element.setting(setting);
    }

    /** See {@link Element#lineOf}. */
    public int lineOf(String setting) {
        return element.lineOf(setting);
    }

    /** See {@link Element#with}. */
    public GraphNode with(String setting, @Nullable String value) {
        return new GraphNode(element.with(setting, value), phase);
    }

    public GraphNode inPhase(int number) {
        return new GraphNode(element, number);
    }
}
