package dev.tenon.jet;

import dev.tenon.component.Losses;
import dev.tenon.data.Batch;
import dev.tenon.data.spill.BatchCodec;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunFailure;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run as the client sees it: each member's latest status, combined. Thread-safe. */
final class ClusterView {
    private final Map<Integer, MemberStatus> statuses = new TreeMap<>();
    private final Map<String, Map<Integer, Batch>> samples = new HashMap<>();

    synchronized void update(int member, MemberStatus status) {
        statuses.put(member, status);
        status.samples()
                .forEach((output, bytes) -> samples.computeIfAbsent(output, first -> new TreeMap<>())
                        .put(member, BatchCodec.decode(ByteBuffer.wrap(bytes))));
    }

    synchronized long count(PortRef output) {
        return statuses.values().stream()
                .mapToLong(status -> status.counts().getOrDefault(output.toString(), 0L))
                .sum();
    }

    synchronized List<Batch> sample(PortRef output) {
        return List.copyOf(samples.getOrDefault(output.toString(), Map.of()).values());
    }

    synchronized Run.NodeState state(String node) {
        Set<Run.NodeState> states = statuses.values().stream()
                .map(status -> status.states().get(node))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return Stream.of(Run.NodeState.FAILED, Run.NodeState.RUNNING, Run.NodeState.STOPPED, Run.NodeState.DONE)
                .filter(states::contains)
                .findFirst()
                .orElse(Run.NodeState.WAITING);
    }

    synchronized List<MemberStatus.Report> reports(String node) {
        return statuses.values().stream()
                .map(status -> status.reports().get(node))
                .filter(Objects::nonNull)
                .toList();
    }

    synchronized Map<String, Losses> losses() {
        Map<String, Losses> losses = new TreeMap<>();
        statuses.values()
                .forEach(status -> status.losses().forEach((node, own) -> losses.merge(node, own, Losses::plus)));
        return losses;
    }

    synchronized Map<String, List<String>> foundFields() {
        Map<String, List<String>> found = new HashMap<>();
        statuses.values().forEach(status -> found.putAll(status.foundFields()));
        return found;
    }

    /** The first failure that a member knows of. */
    synchronized Optional<RunFailure> failure() {
        return statuses.values().stream()
                .map(MemberStatus::failure)
                .filter(Objects::nonNull)
                .findFirst()
                .map(failure -> new RunFailure(failure.status(), failure.node(), failure.message()));
    }
}
