package dev.tenon.jet;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastInstance;
import dev.tenon.data.TenonException;
import dev.tenon.runtime.RunFailure;
import dev.tenon.runtime.RunResult;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Sends requests to the members that a run began on. The first runs the nodes that have one instance. */
final class RunMembers {
    private static final int ANSWER_SECONDS = 20;
    /** Beginning a phase may read whole files for their fields, and a commit waits for a database. */
    private static final int SLOW_ANSWER_SECONDS = 3600;

    private static final int CHECK_MILLIS = 50;

    private final HazelcastInstance hazelcast;
    private final String runId;
    private final List<Member> members;
    private final ObjIntConsumer<MemberStatus> receiver;

    RunMembers(HazelcastInstance hazelcast, String runId, ObjIntConsumer<MemberStatus> receiver) {
        this.hazelcast = hazelcast;
        this.runId = runId;
        this.members = hazelcast.getCluster().getMembers().stream()
                .filter(member -> !member.isLiteMember())
                .toList();
        this.receiver = receiver;
    }

    List<String> addresses() {
        return members.stream().map(member -> member.getAddress().toString()).toList();
    }

    void ask(MemberRequest.Verb verb) {
        ask(verb, null, () -> false);
    }

    /** Asks all members at once. If one gives no answer, the answers of the others are still passed on before this fails. */
    void ask(MemberRequest.Verb verb, MemberRequest.@Nullable Beginning beginning, BooleanSupplier cancelled) {
        boolean slow = verb == MemberRequest.Verb.BEGIN_STAGE
                || verb == MemberRequest.Verb.COMMIT
                || verb == MemberRequest.Verb.SAVE_STATE;
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(slow ? SLOW_ANSWER_SECONDS : ANSWER_SECONDS);
        List<Future<MemberStatus>> answers = members.stream()
                .map(member -> submit(new MemberRequest(verb, runId, beginning), member))
                .toList();
        RunFailure lost = null;
        for (int index = 0; index < answers.size(); index++) {
            try {
                receiver.accept(await(answers.get(index), deadline, cancelled), index);
            } catch (ExecutionException | TimeoutException | InterruptedException | RuntimeException e) {
                lost = lost != null ? lost : e instanceof RunFailure known ? known : lost(members.get(index), e);
            }
        }
        if (lost != null) {
            throw lost;
        }
    }

    private Future<MemberStatus> submit(MemberRequest request, Member member) {
        try {
            return hazelcast.getExecutorService("tenon").submitToMember(request, member);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private static MemberStatus await(Future<MemberStatus> answer, long deadline, BooleanSupplier cancelled)
            throws ExecutionException, TimeoutException, InterruptedException {
        while (true) {
            try {
                return answer.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                if (cancelled.getAsBoolean()) {
                    throw RunFailure.cancelled();
                }
                if (System.nanoTime() - deadline > 0) {
                    throw e;
                }
            }
        }
    }

    private static RunFailure lost(Member member, Exception e) {
        RunFailure failure = new RunFailure(
                RunResult.Status.FAILED,
                "",
                e.getCause() instanceof TenonException known
                        ? known.getMessage()
                        : "the member at " + member.getAddress().getHost() + ":"
                                + member.getAddress().getPort()
                                + " left the cluster or stopped answering; the phase was rolled back");
        failure.initCause(e);
        return failure;
    }
}
