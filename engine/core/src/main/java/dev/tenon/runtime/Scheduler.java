package dev.tenon.runtime;

import dev.tenon.runtime.Agenda.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tasks of one phase on a few worker threads. A free worker takes the job that lies furthest downstream, so a
 * batch moves on while it is still in the processor's cache. One lock guards the choice of the next job, and is never
 * held while a job runs.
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
    private int idleSinceSearch;
    private CompletableFuture<Boolean> ended = new CompletableFuture<>();
    /** Dropped on a failure, so that there is memory to report it even if the heap has run out. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] spareMemory = new byte[1 << 18];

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
            agenda.markAll();
            lock.notifyAll();
        }
    }

    /** Returns when every task has ended or the run has failed. Each task must be listed after those that feed it. */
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
            spareMemory = null;
            abort(RunFailure.of(job == null ? "" : job.task().id(), failure));
        }
    }

    /** Waits for work; null once the phase is over. */
    private @Nullable Job next(@Nullable Job finished) throws InterruptedException {
        synchronized (lock) {
            if (finished != null) {
                account(finished, -1);
                agenda.markAround(finished.task());
                lock.notifyAll();
            }
            boolean noDeadlock = false;
            while (!ended.isDone() && services.failure() == null) {
                Job job = agenda.take();
                if (job != null) {
                    return account(job, 1);
                }
                // No marked task has a job, which may mean a deadlock. The search for one looks at every task, so it is
                // made when all workers are idle, and otherwise only once in as many idle moments as there are tasks.
                // All tasks are then asked again. If the search freed none and still none has a job, this worker ends
                // the phase or waits.
                if (!noDeadlock && (busy == 0 || ++idleSinceSearch > tasks.size())) {
                    idleSinceSearch = 0;
                    noDeadlock = !cycles.breakOne();
                    agenda.markAll();
                } else if (busy == 0 && tasks.stream().noneMatch(task -> task.state() == Run.NodeState.RUNNING)) {
                    break;
                } else {
                    lock.wait();
                    noDeadlock = false;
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
