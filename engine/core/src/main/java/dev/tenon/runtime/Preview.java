package dev.tenon.runtime;

import dev.tenon.component.Binding;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Computes the first rows of one output. Only the nodes upstream of it run, so no file is written. A join's lookups are
 * read in full and its master only as far as needed, so each master shown has the matches that a full run gives it.
 */
public final class Preview {
    /**
     * What a preview found.
     *
     * @param sample the rows so far, also after a failure; empty if the output's fields never became known
     * @param rows how many the output sent, which may be more than the sample has
     * @param complete whether all input was read, so that the run's counts and reports are exact
     * @param caveat why the rows may differ from a full run's; empty if each is a row that the full run gives
     */
    public record Result(RunResult run, Optional<Sample> sample, long rows, boolean complete, String caveat) {}

    private final Run run;
    private final CompletableFuture<Result> result;

    private Preview(Plan checked, Function<Plan, PreviewScope> scopes, RunOptions options) {
        Plan plan = checked.withoutAssumptions();
        PreviewScope scope = scopes.apply(plan);
        EmbeddedRun started = new EmbeddedRun(plan, options, EmbeddedRun.Extent.of(scope), null).start();
        this.run = started;
        this.result = started.result()
                .thenApply(ended -> new Result(
                        ended,
                        started.sample(scope.output()),
                        started.channel(scope.output()).rows(),
                        ended.isOk() && !started.channel(scope.output()).isCut() && !scope.wasCut(started),
                        scope.caveat(plan, started)));
    }

    /** A quick preview: a node that needs its whole master input, such as a sort, gets only the start of a large one. */
    public static Preview sampled(Plan plan, PortRef output, int rows, RunOptions options) {
        return new Preview(plan, own -> new PreviewScope(own, output, rows, true), options);
    }

    /** As {@link #sampled}, and keeps further rows that it reads, as far as they fit in a few megabytes. */
    public static Preview atLeast(Plan plan, PortRef output, int rows, RunOptions options) {
        return new Preview(
                plan,
                own -> new PreviewScope(own, output, rows, true).keeping(PreviewScope.Keeps.ALL_THAT_FIT),
                options);
    }

    /** Exactly the first rows of the full run, however much must be read for them. */
    public static Preview exact(Plan plan, PortRef output, int rows, RunOptions options) {
        return new Preview(plan, own -> new PreviewScope(own, output, rows, false), options);
    }

    /** What previewing this output would touch. Only a local preview should start without the user asking. */
    public static Binding.Reach reach(Plan plan, PortRef output) {
        return Plan.reachOf(new PreviewScope(plan, output, 0, false).nodes(plan));
    }

    /** The run behind the preview, for its counts and to cancel it. */
    public Run run() {
        return run;
    }

    public CompletableFuture<Result> result() {
        return result;
    }
}
