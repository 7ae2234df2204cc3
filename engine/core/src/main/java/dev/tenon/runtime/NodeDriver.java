package dev.tenon.runtime;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Batch;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One operator that another engine drives: it offers batches, calls {@link #advance}, and takes what comes out. One thread uses it. */
public final class NodeDriver {
    private static final int WAITING_BATCHES = 4;

    private final Task task;
    private final Map<Integer, Channel> outputs;
    private final RunServices services;
    private final Semaphore wakeUps;

    NodeDriver(Task task, Map<Integer, Channel> outputs, RunServices services, Semaphore wakeUps) {
        this.task = task;
        this.outputs = outputs;
        this.services = services;
        this.wakeUps = wakeUps;
    }

    /**
     * Whether the engine should offer this input more batches. Normally only a few may queue. While the operator waits
     * for some other input there is no limit, since refusing rows here could hold back the very node that it waits for.
     */
    public boolean wants(int input) {
        Channel channel = task.inputs().get(input);
        return channel.isUnwanted()
                || channel.queued() < WAITING_BATCHES
                || (!task.wantsTurn()
                        && task.fullOutputs().isEmpty()
                        && !task.awaitedInputs().isEmpty());
    }

    public void offer(int input, Batch batch) {
        task.inputs().get(input).offer(batch);
    }

    public void end(int input) {
        task.inputs().get(input).close();
    }

    /** Takes a turn if one is due, or waits a moment for a fork. False if nothing can happen without the caller. */
    public boolean advance() {
        try {
            wakeUps.drainPermits();
            if (services.failure() != null) {
                throw requireNonNull(services.failure());
            }
            if (!task.wantsTurn()) {
                return task.hasForks() && task.fullOutputs().isEmpty() && wakeUps.tryAcquire(1, TimeUnit.MILLISECONDS);
            }
            task.takeTurn();
            for (Fork<?> fork = task.takeFork(); fork != null; fork = task.takeFork()) {
                start(fork);
            }
            return true;
        } catch (Throwable failure) {
            services.fail(RunFailure.of(task.id(), failure));
            throw requireNonNull(services.failure());
        }
    }

    public @Nullable Batch poll(int output) {
        return requireNonNull(outputs.get(output)).poll();
    }

    public boolean isDone() {
        return task.state() == Run.NodeState.DONE;
    }

    /** Closes the operator, if it has not ended by itself. */
    public void close() {
        task.abort();
    }

    private void start(Fork<?> fork) {
        if (task.parallelism() == 1) {
            fork.run();
        } else {
            services.background().execute(() -> {
                fork.run();
                wakeUps.release();
            });
        }
    }
}
