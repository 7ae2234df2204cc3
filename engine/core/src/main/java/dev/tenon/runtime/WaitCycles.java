package dev.tenon.runtime;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds deadlocks between tasks, and ends them by raising the capacity of a channel.
 *
 * <p>Say a reader is copied to both inputs of a hash join. The join reads all of its lookup before any master, so the
 * master's channel fills up. That holds back the copy, which therefore never finishes the lookup. Letting the master's
 * channel grow, onto disk if need be, frees both.
 */
final class WaitCycles {
    private final List<Task> tasks;
    private final Map<Channel, Task> consumers = new HashMap<>();
    private final Map<Channel, Task> producers = new HashMap<>();

    WaitCycles(List<Task> tasks) {
        this.tasks = tasks;
        for (Task task : tasks) {
            task.inputs().forEach(input -> consumers.put(input, task));
            task.outputs().forEach(output -> producers.put(output, task));
        }
    }

    /**
     * Doubles the capacity of one full channel that is part of a deadlock, and returns whether there was one. Call it
     * under the scheduler's lock, when no task wants a turn.
     */
    boolean breakOne() {
        Set<Task> stuck = new LinkedHashSet<>();
        for (Task task : tasks) {
            if (task.state() == Run.NodeState.RUNNING && !task.inTurn && !task.wantsTurn()) {
                stuck.add(task);
            }
        }
        while (stuck.removeIf(task -> !waitsOnlyOn(task, stuck))) {
            // A task that waits for one outside the set may yet go on. What remains when none drops out is deadlocked.
        }
        for (Task task : stuck) {
            for (Channel full : task.fullOutputs()) {
                Task consumer = consumers.get(full);
                if (consumer != null
                        && stuck.contains(consumer)
                        && consumer.fullOutputs().isEmpty()) {
                    full.grow();
                    return true;
                }
            }
        }
        return false;
    }

    private boolean waitsOnlyOn(Task task, Set<Task> stuck) {
        List<Channel> full = task.fullOutputs();
        if (!full.isEmpty()) {
            return full.stream().anyMatch(output -> stuck.contains(consumers.get(output)));
        }
        List<Channel> awaited = task.awaitedInputs();
        return !awaited.isEmpty() && awaited.stream().allMatch(input -> stuck.contains(producers.get(input)));
    }
}
