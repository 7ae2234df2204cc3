package dev.tenon.jet;

import com.hazelcast.core.HazelcastInstance;
import dev.tenon.data.TenonException;
import dev.tenon.runtime.HostedRun;
import dev.tenon.runtime.RunFailure;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.RunServices;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The runs on one member. A run whose client has fallen silent is rolled back. */
final class MemberRuns implements AutoCloseable {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(60);

    private final RunOptions limits;
    private final Map<String, MemberRun> runs = new ConcurrentHashMap<>();
    private final ScheduledExecutorService watch =
            Executors.newSingleThreadScheduledExecutor(work -> RunServices.daemon("tenon-run-watch", work));

    MemberRuns(RunOptions limits) {
        this.limits = limits;
        var unused = watch.scheduleWithFixedDelay(
                () -> runs.forEach((id, run) -> {
                    if (run.silence().compareTo(LONGEST_SILENCE) > 0) {
                        abandon(id);
                    }
                }),
                1,
                1,
                TimeUnit.SECONDS);
    }

    static MemberRuns of(HazelcastInstance member) {
        if (!(member.getUserContext().get(MemberRuns.class.getName()) instanceof MemberRuns runs)) {
            throw new TenonException("a member of the cluster was not started with: tenon member");
        }
        return runs;
    }

    void open(String id, Submission submission, HazelcastInstance member) {
        runs.put(id, new MemberRun(submission, limits, member));
    }

    MemberRun get(String id) {
        MemberRun run = runs.get(id);
        if (run == null) {
            throw new TenonException("a member has given the run up, or joined the cluster after it began");
        }
        return run;
    }

    /** Rolls back what is not committed, and gives the last status. */
    MemberStatus finish(String id) {
        MemberRun run = get(id);
        runs.remove(id);
        return run.answer(HostedRun::close);
    }

    @Override
    public void close() {
        watch.shutdownNow();
        runs.keySet().forEach(this::abandon);
    }

    private void abandon(String id) {
        MemberRun run = runs.remove(id);
        if (run != null) {
            run.hosted().services().fail(new RunFailure(RunResult.Status.FAILED, "", "the member gave the run up"));
            run.hosted().close();
        }
    }
}
