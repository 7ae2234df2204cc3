package dev.tenon.runtime;

import dev.tenon.data.Batch;
import dev.tenon.graph.PortRef;
import dev.tenon.language.CodeWatch;
import dev.tenon.plan.Plan;
import org.jspecify.annotations.Nullable;

/**
 * Sees the rows that a run on the embedded engine sends from every output, connected or not, with all their fields.
 * It changes nothing about the run's result, unless it throws, which fails the run.
 */
public interface RunWatcher {
    /** The batches of one output come in order, one at a time. Those of different outputs may come at once. */
    void sent(PortRef output, Batch rows);

    /** Called before any node starts, and again whenever more fields have become known. */
    default void planned(Plan plan) {}

    /** Called after the last batch and before the run's result is known to others. */
    default void ended() {}

    /** The code whose lines are to be followed, if any. */
    default @Nullable CodeWatch codeWatch() {
        return null;
    }
}
