package dev.tenon.runtime;

import dev.tenon.component.Binding;
import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.plan.Problem;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** What ended a run early. */
public final class RunFailure extends TenonException {
    private static final long serialVersionUID = 1;

    private final RunResult.Status status;
    private final String node;

    public RunFailure(RunResult.Status status, String node, String message) {
        super(node.isEmpty() ? message : node + ": " + message);
        this.status = status;
        this.node = node;
    }

    public static RunFailure cancelled() {
        return new RunFailure(RunResult.Status.CANCELLED, "", "the run was cancelled");
    }

    public static RunFailure of(String node, Throwable cause) {
        if (cause instanceof RunFailure known) {
            return known;
        }
        RunFailure failure = new RunFailure(RunResult.Status.FAILED, node, Failures.message(cause));
        failure.initCause(cause);
        return failure;
    }

    /**
     * Fails if any of the problems stops a run, or if a node would start a program and the options do not allow that.
     */
    public static void refuseUnfit(List<Problem> problems, Collection<PlannedNode> nodes, RunOptions options) {
        List<Problem> stopping = problems.stream().filter(Problem::stopsRun).toList();
        if (!stopping.isEmpty()) {
            boolean invalid = stopping.stream().anyMatch(problem -> problem.kind() == Problem.Kind.ERROR);
            Problem first = stopping.get(0);
            throw new RunFailure(
                    invalid ? RunResult.Status.INVALID : RunResult.Status.FAILED,
                    first.node(),
                    first.message()
                            + stopping.stream()
                                    .skip(1)
                                    .map(problem -> "\n" + problem)
                                    .collect(Collectors.joining()));
        }
        for (PlannedNode node : nodes) {
            if (!options.allowsPrograms() && Plan.reachOf(List.of(node)) == Binding.Reach.PROGRAM) {
                throw new RunFailure(
                        RunResult.Status.INVALID, node.id(), "it starts a program, which needs --allow-programs");
            }
        }
    }

    public RunResult.Status status() {
        return status;
    }

    public String node() {
        return node;
    }
}
