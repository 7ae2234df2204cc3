package dev.tenon.runtime;

import dev.tenon.component.Binding;
import dev.tenon.component.Declaration;
import dev.tenon.component.Step;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts runs on the embedded engine that a {@link RunWatcher} sees. */
public final class WatchedRuns {
    private WatchedRuns() {}

    /** An ordinary run. */
    public static Run start(Plan plan, RunOptions options, RunWatcher watcher) {
        return new EmbeddedRun(plan, options, EmbeddedRun.Extent.WHOLE, watcher).start();
    }

    /** A run of the whole graph in which no writer opens and databases are read-only. See {@link #dryCaveats}. */
    public static Run dry(Plan plan, RunOptions options, RunWatcher watcher) {
        Map<String, PlannedNode> idle = new HashMap<>();
        for (PlannedNode node : plan.nodes()) {
            // Fields that would have come from a writer never become known, so a node that waits for them is idle too.
            boolean starved = node.state() == PlannedNode.State.DEFERRED
                    && node.inputs().stream()
                            .anyMatch(link -> idle.containsKey(link.from().node()));
            if (writes(node) || starved) {
                idle.put(node.id(), node.doneBy(Binding.of(context -> () -> Step.DONE), node.inputs()));
            }
        }
        Plan dry = plan.replacing(List.copyOf(idle.values()));
        return new EmbeddedRun(dry, options, EmbeddedRun.Extent.DRY, watcher).start();
    }

    /**
     * A preview that goes on until an output has sent this many rows, and keeps none of them.
     *
     * @param sampled whether it reads as {@link Preview#sampled} does
     */
    public static Run preview(
            Plan plan, PortRef output, int rows, boolean sampled, RunOptions options, RunWatcher watcher) {
        PreviewScope scope = new PreviewScope(plan, output, rows, sampled).keeping(PreviewScope.Keeps.NO_ROWS);
        return new EmbeddedRun(plan, options, EmbeddedRun.Extent.of(scope), watcher).start();
    }

    /** The ways in which a dry run of this plan may differ from a real one. */
    public static List<String> dryCaveats(Plan plan) {
        List<String> caveats = new ArrayList<>();
        for (PlannedNode node : plan.nodes()) {
            String name = node.node().label();
            if (node.readsEarlierOutput()) {
                caveats.add(name + " reads a file that an earlier phase writes, and read it as it is now.");
            } else if (writes(node) && !node.outputs().isEmpty()) {
                caveats.add(name + " did not run, so no rows came from it.");
            } else if (node.inputs().isEmpty() && readsAfterChange(plan, node)) {
                caveats.add(name + " read a database as it is now, without the changes of earlier phases.");
            }
        }
        return caveats;
    }

    private static boolean readsAfterChange(Plan plan, PlannedNode reader) {
        return !writes(reader)
                && Plan.reachOf(List.of(reader)) == Binding.Reach.SERVER
                && plan.nodes().stream()
                        .anyMatch(earlier ->
                                earlier.node().phase() < reader.node().phase()
                                        && writes(earlier)
                                        && Plan.reachOf(List.of(earlier)) == Binding.Reach.SERVER);
    }

    private static boolean writes(PlannedNode node) {
        boolean declared =
                node.component() != null && node.component().declaration().group() == Declaration.Group.WRITE;
        return node.state() != PlannedNode.State.BROKEN
                && (declared
                        || (node.binding() != null
                                && (!node.bound().writtenFiles().isEmpty()
                                        || node.bound().isChangingServer())));
    }
}
