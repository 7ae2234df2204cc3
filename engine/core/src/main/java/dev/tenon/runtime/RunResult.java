package dev.tenon.runtime;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.component.Losses;
import dev.tenon.plan.Secrets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param failedNode the id of the node at fault, or empty
 * @param message the cause, starting with that id; empty for {@link Status#OK}
 * @param cause the exception behind the message
 * @param edges the rows sent on each edge
 * @param nodes each node's report, a record or a map, where it has one
 * @param losses those of each node that has any
 * @param warnings the first of those that the check and the run gave, each starting with its node's id
 */
public record RunResult(
        Status status,
        String failedNode,
        String message,
        @Nullable Throwable cause,
        Map<String, Long> edges,
        Map<String, Object> nodes,
        Duration elapsed,
        Map<String, Losses> losses,
        List<String> warnings) {

    public enum Status {
        OK,
        FAILED,
        CANCELLED,
        INVALID
    }

    /** The result of a graph that could not be started. */
    public static RunResult refused(Status status, String message) {
        return new RunResult(status, "", message, null, Map.of(), Map.of(), Duration.ZERO, Map.of(), List.of());
    }

    /** The result of a run that has ended. Its status is {@link Status#OK} if {@code failure} is null. */
    public static RunResult of(
            @Nullable RunFailure failure,
            Secrets secrets,
            Map<String, Long> edges,
            Map<String, Object> nodes,
            Duration elapsed) {
        return failure == null
                ? new RunResult(Status.OK, "", "", null, edges, nodes, elapsed, Map.of(), List.of())
                : new RunResult(
                        failure.status(),
                        failure.node(),
                        secrets.mask(failure.getMessage()),
                        failure.getCause(),
                        edges,
                        nodes,
                        elapsed,
                        Map.of(),
                        List.of());
    }

    public RunResult with(Map<String, Losses> lost, List<String> warned) {
        return new RunResult(status, failedNode, message, cause, edges, nodes, elapsed, lost, warned);
    }

    public boolean isOk() {
        return status == Status.OK;
    }

    /** The report that {@code --report} writes. */
    public String toJson() {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put(
                "status",
                (status == Status.INVALID ? Status.FAILED : status).name().toLowerCase(Locale.ROOT));
        if (!isOk()) {
            report.put("error", message);
        }
        if (!failedNode.isEmpty()) {
            report.put("failedNode", failedNode);
        }
        report.put("millis", elapsed.toMillis());
        report.put("edges", edges);
        report.put("nodes", nodes);
        report.put("losses", losses);
        report.put("warnings", warnings);
        return new ObjectMapper().valueToTree(report).toPrettyString() + "\n";
    }
}
