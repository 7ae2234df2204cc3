package dev.tenon.runtime;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds tasks that wait on each other, as when a stream is split and rejoined, and frees them by widening an edge. */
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

    /** Call it under the scheduler's lock when no task wants a turn. Returns whether one does now. */
    boolean breakOne() {
        Set<Task> stuck = new LinkedHashSet<>();
        for (Task task : tasks) {
            if (task.state() == Run.NodeState.RUNNING && !task.inTurn && !task.wantsTurn()) {
                stuck.add(task);
            }
        }
        while (stuck.removeIf(task -> !waitsOnlyOn(task, stuck))) {
            // Each pass drops the tasks whose wait can still end.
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
