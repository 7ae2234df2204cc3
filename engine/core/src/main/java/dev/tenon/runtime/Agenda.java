package dev.tenon.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the next job for a worker. A task is <em>marked</em> when something happens that could give it work, and only
 * marked tasks are asked. So the search takes no longer in a large graph than in a small one.
 */
final class Agenda {
    /** A task's turn, or one of its forks. */
    record Job(Task task, @Nullable Fork<?> fork) {}

    private final List<Task> tasks;
    private final Map<Task, int[]> neighbours = new HashMap<>();
    private final BitSet marked = new BitSet();

    /** @param tasks in an order in which every task comes after those that feed it */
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
        markAll();
    }

    /**
     * Marks a task that has just done a job, and the tasks at the other ends of its channels. No other can have been
     * affected.
     */
    void markAround(Task task) {
        for (int index : requireNonNull(neighbours.get(task))) {
            marked.set(index);
        }
    }

    void markAll() {
        marked.set(0, tasks.size());
    }

    /**
     * The job that lies furthest downstream, or null if no marked task has one. Tasks without a job lose their mark.
     */
    @Nullable
    Job take() {
        while (!marked.isEmpty()) {
            int last = marked.length() - 1;
            Task task = tasks.get(last);
            boolean turn = task.wantsTurn();
            Fork<?> fork = turn ? null : task.takeFork();
            if (turn || fork != null) {
                return new Job(task, fork);
            }
            marked.clear(last);
        }
        return null;
    }

    private static Stream<Channel> channels(Task task) {
        return Stream.concat(task.inputs().stream(), task.outputs().stream());
    }
}
