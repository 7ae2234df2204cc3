package dev.tenon.runtime;

import dev.tenon.component.Level;
import dev.tenon.component.Transfer;

/** Receives the messages of a run, passwords masked, on any thread. */
@FunctionalInterface
public interface RunLog {
    /** @param node the id of the node that speaks, or empty for the engine */
    void log(Level level, String node, String message);

    /** Hears of each file and table that a node has read, or has written and committed. */
    default void transferred(String node, Transfer transfer) {}
}
