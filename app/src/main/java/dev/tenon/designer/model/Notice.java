package dev.tenon.designer.model;

import dev.tenon.component.Level;
import java.util.List;

/** A message above the canvas, with what the user can do about it. */
public record Notice(Level level, String text, List<Action> actions) {
    public record Action(String label, Runnable run) {}

    public static Notice error(String text) {
        return new Notice(Level.ERROR, text, List.of());
    }

    public static Notice info(String text, Action... actions) {
        return new Notice(Level.INFO, text, List.of(actions));
    }
}
