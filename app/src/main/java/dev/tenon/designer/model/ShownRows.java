package dev.tenon.designer.model;

import dev.tenon.designer.ui.Figures;
import dev.tenon.runtime.Sample;
import org.jspecify.annotations.Nullable;

/**
 * What the data panel shows of one output.
 *
 * @param note where the rows come from, or why there are none
 * @param caveat why they may differ from a full run's, or what went wrong after them; may be empty
 */
public record ShownRows(State state, @Nullable Sample sample, String note, String caveat) {
    static final String NOT_YET = "No rows yet. ";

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

    static ShownRows without(State state, String note) {
        return new ShownRows(state, null, note, "");
    }

    /** Such as {@code First 1,000 of 52,000 rows} or {@code All 6 rows}. */
    static String extent(Sample sample, long total) {
        int size = sample.rows().size();
        return size < total
                ? "First " + Figures.count(size) + " of " + Figures.count(total, "row")
                : (total > 1 ? "All " : "") + Figures.count(total, "row");
    }
}
