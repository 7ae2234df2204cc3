package dev.tenon.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import dev.tenon.runtime.RunFailure;
import java.io.Serializable;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A client's request to one member, such as to commit. It travels through Hazelcast's executor, apart from the Jet job. */
final class MemberRequest implements Callable<MemberStatus>, HazelcastInstanceAware, Serializable {
    private static final long serialVersionUID = 1;

    enum Verb {
        BEGIN_PHASE,
        POLL,
        STOP,
        CANCEL,
        COMMIT,
        FINISH
    }

    private final Verb verb;
    private final String runId;
    private final int phase;
    private final @Nullable Submission submission;
    private transient @Nullable HazelcastInstance member;

    /** @param submission given with the first request, which opens the run */
    MemberRequest(Verb verb, String runId, int phase, @Nullable Submission submission) {
        this.verb = verb;
        this.runId = runId;
        this.phase = phase;
        this.submission = submission;
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance instance) {
        member = instance;
    }

    @Override
    public MemberStatus call() {
        MemberRuns runs = MemberRuns.of(requireNonNull(member));
        if (submission != null) {
            runs.open(runId, submission, member);
        }
        return verb == Verb.FINISH
                ? runs.finish(runId)
                : runs.get(runId).answer(run -> {
                    switch (verb) {
                        case BEGIN_PHASE -> run.begin(phase);
                        case STOP -> run.services().stop();
                        case CANCEL -> run.services().fail(RunFailure.cancelled());
                        case COMMIT -> run.services().effects().commit();
                        default -> {}
                    }
                });
    }
}
