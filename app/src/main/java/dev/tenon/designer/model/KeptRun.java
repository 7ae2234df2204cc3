package dev.tenon.designer.model;

import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.rows.RowStore;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.WatchedRuns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A run on the embedded engine, and the store that keeps its rows until the next run or until the graph is closed. */
final class KeptRun {
    /** The system property with the most megabytes that one run keeps. */
    private static final String CAP = "tenon.keptMegabytes";

    private static final long USUAL_CAP = 4096;

    final Run run;
    final RowStore store;

    private final String caveat;
    private final Map<List<PortRef>, Optional<ShownRows>> shown = new HashMap<>();

    /** @param dry whether no writer opens */
    KeptRun(Plan plan, RunOptions options, boolean dry) {
        store = new RowStore(RowStore.Limits.of(options.tempFolder(), Long.getLong(CAP, USUAL_CAP) << 20));
        run = dry ? WatchedRuns.dry(plan, options, store) : WatchedRuns.start(plan, options, store);
        caveat = dry ? String.join(" ", WatchedRuns.dryCaveats(plan)) : "";
    }

    /** Call it once the run has succeeded. */
    Optional<ShownRows> rows(PortRef output, PortRef stored) {
        return shown.computeIfAbsent(
                List.of(output, stored),
                first -> store.of(stored)
                        .map(kept -> new ShownRows(
                                ShownRows.State.READY,
                                ShownRows.Source.kept(output, stored, kept, store),
                                ShownRows.extent(kept.rows().size(), kept.sent()) + " of the last run",
                                (kept.isWhole()
                                                ? caveat
                                                : "The other rows were not kept: " + kept.shortfall() + ". " + caveat)
                                        .strip())));
    }

    /** Freeing gigabytes of disk can take a moment, so it happens off the UI thread. */
    void discard() {
        Background.run(
                () -> {
                    store.close();
                    return store;
                },
                closed -> {},
                nothingToDoAboutIt -> {});
    }
}
