package dev.tenon.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tasks that may have work, so that finding it takes no longer in a large graph than in a small one. */
final class Agenda {
    /** A task's turn, or one of its forks. */
    record Job(Task task, @Nullable Fork<?> fork) {}

    private final List<Task> tasks;
    private final Map<Task, int[]> neighbours = new HashMap<>();
    private final BitSet stirred = new BitSet();

    /** @param tasks each after its sources */
    Agenda(List<Task> tasks) {
        this.tasks = tasks;
        Map<Channel, List<Integer>> ends = new HashMap<>();
        for (int i = 0; i < tasks.size(); i++) {
            for (Channel channel : channels(tasks.get(i)).toList()) {
                ends.computeIfAbsent(channel, unused -> new ArrayList<>()).add(i);
            }
        }
        for (int i = 0; i < tasks.size(); i++) {
            Stream<Integer> others =
                    channels(tasks.get(i)).flatMap(channel -> requireNonNull(ends.get(channel)).stream());
            neighbours.put(
                    tasks.get(i),
                    Stream.concat(Stream.of(i), others)
                            .distinct()
                            .mapToInt(Integer::intValue)
                            .toArray());
        }
        stirAll();
    }

    /** A task's work can change only itself and the tasks at the other ends of its channels. */
    void stirAround(Task task) {
        for (int index : requireNonNull(neighbours.get(task))) {
            stirred.set(index);
        }
    }

    void stirAll() {
        stirred.set(0, tasks.size());
    }

    /** The work that lies furthest downstream, or null if no stirred task has any. */
    @Nullable
    Job take() {
        while (!stirred.isEmpty()) {
            int last = stirred.length() - 1;
            Task task = tasks.get(last);
            boolean turn = task.wantsTurn();
            Fork<?> fork = turn ? null : task.takeFork();
            if (turn || fork != null) {
                return new Job(task, fork);
            }
            stirred.clear(last);
        }
        return null;
    }

    private static Stream<Channel> channels(Task task) {
        return Stream.concat(task.inputs().stream(), task.outputs().stream());
    }
}
