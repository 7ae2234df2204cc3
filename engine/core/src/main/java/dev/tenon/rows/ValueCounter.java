package dev.tenon.rows;

import dev.tenon.data.Batch;
import dev.tenon.data.spill.MemoryBudget;
import dev.tenon.data.spill.Spool;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunWatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Counts, while a run goes on, the rows of each output that {@linkplain RowFilter.Holds hold a value}. */
public final class ValueCounter implements RunWatcher {
    private final RowFilter filter;
    private final Map<PortRef, RowCheck> checks = new ConcurrentHashMap<>();
    private final Map<PortRef, Long> counts = new ConcurrentHashMap<>();

    /** The rows of a node that names its fields only once it has sent them all, as a pivot does. */
    private final Map<PortRef, List<Spool.Kept>> waiting = new ConcurrentHashMap<>();

    private final Spool spool;

    public ValueCounter(String value, RunOptions options) {
        this.spool = new Spool(new MemoryBudget(options.memory() / 8).reserve(), options.tempFolder());
        this.filter = new RowFilter.Holds(value);
    }

    public long rows(PortRef output) {
        return counts.getOrDefault(output, 0L);
    }

    @Override
    public void planned(Plan plan) {
        plan.nodes()
                .forEach(node -> node.outputSchemas()
                        .forEach((port, schema) -> checks.computeIfAbsent(
                                new PortRef(node.id(), port), first -> new RowCheck(filter, schema))));
        for (PortRef output : List.copyOf(waiting.keySet())) {
            if (checks.containsKey(output)) {
                Objects.requireNonNull(waiting.remove(output)).forEach(rows -> sent(output, rows.take()));
            }
        }
    }

    @Override
    public void ended() {
        spool.close();
    }

    @Override
    public void sent(PortRef output, Batch rows) {
        RowCheck check = checks.get(output);
        if (check == null) {
            waiting.computeIfAbsent(output, first -> new ArrayList<>()).add(spool.keep(rows));
            return;
        }
        long count = 0;
        for (boolean passed : check.passed(rows.size(), rows::column)) {
            count += passed ? 1 : 0;
        }
        counts.merge(output, count, Long::sum);
    }
}
