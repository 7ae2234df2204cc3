package dev.tenon.runtime;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A graph that is running or has ended. Any thread may call these methods, and only {@link #await} blocks. */
public interface Run {
    /** Where one node is. */
    enum NodeState {
        WAITING,
        RUNNING,
        DONE,
        FAILED,
        STOPPED
    }

    /** The rows sent on each edge so far, by edge id. */
    Map<String, Long> counts();

    /** The first rows of an edge, up to {@link RunOptions#sampleRows}; empty until its schema is known. */
    Optional<Sample> sample(String edgeId);

    NodeState state(String nodeId);

    /** Ends the run and discards what its current phase has written. */
    void cancel();

    /** Ends endless sources, so that the run finishes and keeps what it wrote. */
    void stop();

    /** Completes normally once the run has ended and cleaned up. */
    CompletableFuture<RunResult> result();

    default RunResult await() {
        return result().join();
    }
}
