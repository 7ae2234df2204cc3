package dev.tenon.jet;

import com.hazelcast.core.HazelcastInstance;
import dev.tenon.component.Level;
import dev.tenon.component.Transfer;
import dev.tenon.data.Batch;
import dev.tenon.data.spill.BatchCodec;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.HostedRun;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunFailure;
import dev.tenon.runtime.RunLog;
import dev.tenon.runtime.RunOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** One member's part of a run, as its client sees it. */
final class MemberRun {
    private static final int MOST_LINES = 10_000;

    private final BlockingQueue<MemberStatus.Line> log = new LinkedBlockingQueue<>(MOST_LINES);
    private final Map<PortRef, Integer> sentPieces = new HashMap<>();
    private final HostedRun hosted;
    private final AtomicInteger answering = new AtomicInteger();
    private volatile long lastHeard = System.nanoTime();

    MemberRun(Submission submission, RunOptions limits, HazelcastInstance member) {
        hosted = new HostedRun(submission.plan(), submission.options(limits).log(new RunLog() {
            @Override
            public void log(Level level, String node, String message) {
                log.offer(new MemberStatus.Line(level, node, message, null));
            }

            @Override
            public void transferred(String node, Transfer transfer) {
                log.offer(new MemberStatus.Line(Level.INFO, node, "", transfer));
            }
        }));
        hosted.services().shared(HazelcastMaps.LocalMember.class, "", () -> new HazelcastMaps.LocalMember(member));
    }

    HostedRun hosted() {
        return hosted;
    }

    /** The time since the client was last heard. It is zero while a request is being answered, since a commit can take long. */
    Duration silence() {
        return answering.get() > 0 ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - lastHeard);
    }

    /** Does something for the client, and answers with the status; a fault becomes the run's failure. */
    MemberStatus answer(Consumer<HostedRun> action) {
        answering.incrementAndGet();
        try {
            action.accept(hosted);
        } catch (RuntimeException e) {
            hosted.services().fail(RunFailure.of("", e));
        } finally {
            lastHeard = System.nanoTime();
            answering.decrementAndGet();
        }
        return status();
    }

    private synchronized MemberStatus status() {
        Map<String, Long> counts = new HashMap<>();
        Map<String, byte[]> samples = new HashMap<>();
        hosted.counts().forEach((output, rows) -> {
            counts.put(output.toString(), rows);
            List<Batch> sampled = hosted.sampled(output);
            if (sampled.size() > sentPieces.getOrDefault(output, 0)) {
                sentPieces.put(output, sampled.size());
                samples.put(output.toString(), BatchCodec.toBytes(Batch.concat(sampled)));
            }
        });
        Map<String, Run.NodeState> states = new HashMap<>(hosted.states());
        Map<String, MemberStatus.Report> reports = new HashMap<>();
        states.keySet()
                .forEach(node -> hosted.report(node).ifPresent(report -> reports.put(node, NodeReports.pack(report))));
        List<MemberStatus.Line> lines = new ArrayList<>();
        log.drainTo(lines);
        RunFailure failure = hosted.services().failure();
        return new MemberStatus(
                counts,
                states,
                samples,
                lines,
                reports,
                hosted.losses(),
                hosted.foundFields(),
                failure == null
                        ? null
                        : new MemberStatus.Failure(
                                failure.status(),
                                failure.node(),
                                hosted.plan()
                                        .secrets()
                                        .mask(failure.getMessage()
                                                .substring(
                                                        failure.node().isEmpty()
                                                                ? 0
                                                                : failure.node().length() + 2))));
    }
}
