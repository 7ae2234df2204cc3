package dev.tenon.runtime;

import dev.tenon.runtime.Agenda.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Drives the tasks of one phase on a few threads. A thread takes the work that lies furthest downstream, so batches
 * leave while they are still in the cache. One lock guards the choice; it is taken once per batch, and never held in work.
 */
final class Scheduler {
    /** How long a step may ignore a cancel before the run ends without it. */
    private static final long GRACE_MILLIS = 500;

    private final RunServices services;
    private final Object lock = new Object();
    private List<Task> tasks = List.of();
    private WaitCycles cycles = new WaitCycles(List.of());
    private Agenda agenda = new Agenda(List.of());
    private int busy;
    private int idleTimes;
    private CompletableFuture<Boolean> ended = new CompletableFuture<>();
    /** Freed when the heap runs out, so that the failure can be told. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] lifeboat = new byte[1 << 18];

    Scheduler(RunServices services) {
        this.services = services;
    }

    /** Ends the run from any thread. */
    void abort(RunFailure cause) {
        services.fail(cause);
        synchronized (lock) {
            ended.complete(false);
            lock.notifyAll();
        }
    }

    void wakeUp() {
        synchronized (lock) {
            agenda.stirAll();
            lock.notifyAll();
        }
    }

    /** Returns when every task has ended or the run has failed. Tasks come each after its sources. */
    void run(List<Task> phase) throws InterruptedException {
        CompletableFuture<Boolean> end = new CompletableFuture<>();
        synchronized (lock) {
            tasks = phase;
            cycles = new WaitCycles(phase);
            agenda = new Agenda(phase);
            ended = end;
        }
        List<Thread> workers = new ArrayList<>();
        for (int i = 0; i < services.options().threads(); i++) {
            workers.add(RunServices.daemon("tenon-worker-" + i, this::work));
            workers.get(i).start();
        }
        end.join();
        long deadline = System.currentTimeMillis() + GRACE_MILLIS;
        for (Thread worker : workers) {
            worker.join(Math.max(1, deadline - System.currentTimeMillis()));
        }
        phase.forEach(Task::abort);
    }

    private void work() {
        Job job = null;
        try {
            for (job = next(null); job != null; job = next(job)) {
                Fork<?> fork = job.fork();
                if (fork == null) {
                    job.task().takeTurn();
                } else {
                    fork.run();
                }
            }
        } catch (Throwable failure) {
            lifeboat = null;
            abort(RunFailure.of(job == null ? "" : job.task().id(), failure));
        }
    }

    /** Waits for work; null once the phase is over. */
    private @Nullable Job next(@Nullable Job finished) throws InterruptedException {
        synchronized (lock) {
            if (finished != null) {
                account(finished, -1);
                agenda.stirAround(finished.task());
                lock.notifyAll();
            }
            boolean swept = false;
            while (!ended.isDone() && services.failure() == null) {
                Job job = agenda.take();
                if (job != null) {
                    return account(job, 1);
                }
                // A sweep looks at every task, so while other work goes on it is made only now and then.
                if (!swept && (busy == 0 || ++idleTimes > tasks.size())) {
                    idleTimes = 0;
                    swept = !cycles.breakOne();
                    agenda.stirAll();
                } else if (busy == 0 && tasks.stream().noneMatch(task -> task.state() == Run.NodeState.RUNNING)) {
                    break;
                } else {
                    lock.wait();
                    swept = false;
                }
            }
            ended.complete(true);
            lock.notifyAll();
            return null;
        }
    }

    private Job account(Job job, int change) {
        busy += change;
        if (job.fork() == null) {
            job.task().inTurn = change > 0;
        } else {
            job.task().forksRunning += change;
        }
        return job;
    }
}
