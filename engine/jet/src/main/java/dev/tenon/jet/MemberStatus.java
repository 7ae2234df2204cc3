package dev.tenon.jet;

import dev.tenon.component.Level;
import dev.tenon.component.Losses;
import dev.tenon.component.Transfer;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunResult;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one member says of its part of a run. Outputs are named {@code node:port}.
 *
 * @param samples the encoded first rows of the outputs that have gained any since the last status
 * @param reports those of the instances that have ended
 */
record MemberStatus(
        Map<String, Long> counts,
        Map<String, Run.NodeState> states,
        Map<String, byte[]> samples,
        List<Line> log,
        Map<String, Report> reports,
        Map<String, Losses> losses,
        Map<String, List<String>> foundFields,
        @Nullable Failure failure)
        implements Serializable {
    /** @param transfer if not null, the line tells of it and has no message */
    record Line(
            Level level,
            String node,
            String message,
            @Nullable Transfer transfer) implements Serializable {}

    /** A node's report as JSON, with the name of its class. */
    record Report(String type, String json) implements Serializable {}

    /** @param message without the node's id */
    record Failure(RunResult.Status status, String node, String message) implements Serializable {}
}
