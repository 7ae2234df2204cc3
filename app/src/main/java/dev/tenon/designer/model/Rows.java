package dev.tenon.designer.model;

import dev.tenon.runtime.Sample;
import org.jspecify.annotations.Nullable;

/**
 * What the data panel shows of one output.
 *
 * @param note where the rows come from, or why there are none
 * @param caveat why they may differ from a full run's, or what went wrong after them; may be empty
 */
public record Rows(State state, @Nullable Sample sample, String note, String caveat) {
    public enum State {
        NONE,
        LOADING,
        /** Making the rows would reach a server or start a program, or was cancelled. */
        ON_REQUEST,
        FAILED,
        /** The graph has a problem just now, and these are the rows from before it. */
        OUTDATED,
        READY
    }

    static Rows without(State state, String note) {
        return new Rows(state, null, note, "");
    }
}
