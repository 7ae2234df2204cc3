package dev.tenon.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import dev.tenon.runtime.RunFailure;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A client's request to one member, such as to commit. It travels through Hazelcast's executor, apart from the Jet job. */
final class MemberRequest implements Callable<MemberStatus>, HazelcastInstanceAware, Serializable {
    private static final long serialVersionUID = 1;

    enum Verb {
        BEGIN_STAGE,
        POLL,
        STOP,
        CANCEL,
        COMMIT,
        SAVE_STATE,
        FINISH
    }

    /**
     * What a member needs to begin a stage.
     *
     * @param submission given with the first stage, which opens the run
     */
    record Beginning(
            int phase,
            Map<String, List<String>> foundFields,
            @Nullable Submission submission) implements Serializable {}

    private final Verb verb;
    private final String runId;
    private final @Nullable Beginning beginning;
    private transient @Nullable HazelcastInstance member;

    MemberRequest(Verb verb, String runId, @Nullable Beginning beginning) {
        this.verb = verb;
        this.runId = runId;
        this.beginning = beginning;
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance instance) {
        member = instance;
    }

    @Override
    public MemberStatus call() {
        MemberRuns runs = MemberRuns.of(requireNonNull(member));
        if (beginning != null && beginning.submission != null) {
            runs.open(runId, beginning.submission, member);
        }
        return verb == Verb.FINISH
                ? runs.finish(runId)
                : runs.get(runId).answer(run -> {
                    switch (verb) {
                        case BEGIN_STAGE -> run.begin(requireNonNull(beginning).phase, beginning.foundFields);
                        case STOP -> run.services().stop();
                        case CANCEL -> run.services().fail(RunFailure.cancelled());
                        case COMMIT -> run.services().commit();
                        case SAVE_STATE -> run.services().saveState();
                        default -> {}
                    }
                });
    }
}
