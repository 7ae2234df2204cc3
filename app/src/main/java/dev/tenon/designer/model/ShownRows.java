package dev.tenon.designer.model;

import dev.tenon.designer.ui.Figures;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.rows.RowStore;
import dev.tenon.rows.Rows;
import dev.tenon.runtime.Sample;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the data panel shows of one output.
 *
 * @param note where the rows come from, or why there are none
 * @param caveat why they may differ from a full run's, or what went wrong after them; may be empty
 * @param messages what the nodes logged in a preview
 */
public record ShownRows(State state, @Nullable Source source, String note, String caveat, List<Log.Line> messages) {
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

    /**
     * @param stored the output's name in the store, which differs for a subgraph in its caller's run
     * @param start at least the first of the rows, in memory
     * @param whole whether these are all the rows of the output
     * @param store the one that has the rows, unless they are in memory
     */
    public record Source(
            PortRef output,
            PortRef stored,
            Rows rows,
            Sample start,
            boolean whole,
            @Nullable RowStore store) {
        /** That of the run which the store has kept. */
        public Optional<Plan> ranPlan() {
            return Optional.ofNullable(store).flatMap(RowStore::plan);
        }

        static Source inMemory(PortRef output, Sample sample, boolean whole) {
            return new Source(output, output, Rows.of(sample), sample, whole, null);
        }

        static Source kept(PortRef output, PortRef stored, RowStore.Kept kept, RowStore store) {
            Rows rows = kept.rows();
            Sample start = Sample.of(rows.schema(), rows.blocks() == 0 ? List.of() : List.of(rows.batch(0)));
            return new Source(output, stored, rows, start, kept.isWhole(), store);
        }
    }

    ShownRows(State state, @Nullable Source source, String note, String caveat) {
        this(state, source, note, caveat, List.of());
    }

    static ShownRows without(State state, String note) {
        return new ShownRows(state, null, note, "");
    }

    ShownRows with(List<Log.Line> logged) {
        return new ShownRows(state, source, note, caveat, logged);
    }

    public @Nullable Sample sample() {
        return source == null ? null : source.start;
    }

    /** Such as {@code First 1,000 of 52,000 rows} or {@code All 6 rows}. */
    static String extent(int size, long total) {
        return size < total
                ? "First " + Figures.count(size) + " of " + Figures.count(total, "row")
                : (total > 1 ? "All " : "") + Figures.count(total, "row");
    }
}
