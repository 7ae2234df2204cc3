package dev.tenon.runtime;

import dev.tenon.component.Level;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Passes a run's log on, and keeps its first warnings for the report. Thread-safe. */
public final class RunWarnings implements RunLog {
    private static final int KEPT = 100;

    private final RunLog next;
    private final List<String> kept = new ArrayList<>();
    private final Set<Problem> known = new HashSet<>();
    private long count;

    public RunWarnings(RunLog next) {
        this.next = next;
    }

    /** Keeps the warnings of the check, which the caller of the run has seen already. */
    public synchronized void keepChecked(Plan plan) {
        unseen(plan).forEach(problem -> keep(problem.node(), problem.message()));
    }

    /** Logs the warnings of the nodes that could be checked only when their phase began. */
    public synchronized void logNew(Plan plan) {
        unseen(plan).forEach(problem -> log(Level.WARNING, problem.node(), problem.message()));
    }

    @Override
    public void log(Level level, String node, String message) {
        if (level == Level.WARNING) {
            keep(node, message);
        }
        next.log(level, node, message);
    }

    public synchronized List<String> list() {
        return Stream.concat(
                        kept.stream(), count > KEPT ? Stream.of("and " + (count - KEPT) + " more") : Stream.empty())
                .toList();
    }

    private synchronized void keep(String node, String message) {
        if (count++ < KEPT) {
            kept.add(node.isEmpty() ? message : node + ": " + message);
        }
    }

    private List<Problem> unseen(Plan plan) {
        List<Problem> unseen = plan.problems().stream()
                .filter(problem -> !problem.stopsRun() && !known.contains(problem))
                .toList();
        known.addAll(unseen);
        return unseen;
    }
}
