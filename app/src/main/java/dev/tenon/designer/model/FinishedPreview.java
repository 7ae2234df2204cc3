package dev.tenon.designer.model;

import dev.tenon.designer.edit.Wording;
import dev.tenon.designer.ui.Figures;
import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.Sample;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A preview that has ended, well or not.
 *
 * @param graph the graph as it was when the preview started
 * @param signatures those of that graph
 */
record FinishedPreview(PortRef output, Preview.Result result, Graph graph, Map<String, Long> signatures) {
    /** The rows that it counted on any output upstream. */
    Optional<EdgeCount> count(PortRef port) {
        return graph.edgeOutOf(port)
                .map(edge -> result.run().edges().get(edge.id()))
                .map(rows ->
                        new EdgeCount(rows, 0, result.complete() ? EdgeCount.Kind.PREVIEWED : EdgeCount.Kind.SAMPLED));
    }

    /** What the data panel shows of it. */
    ShownRows rows() {
        Sample sample = result.sample().orElse(null);
        if (!result.run().isOk() || sample == null) {
            return failure(sample);
        }
        int size = sample.rows().size();
        String extent = count(output)
                .map(EdgeCount::rows)
                .or(() -> Optional.of((long) size).filter(all -> all < Runner.KEPT_ROWS))
                .filter(all -> result.complete())
                .map(all -> ShownRows.extent(sample, all))
                .orElse("First " + Figures.count(size, "row"));
        return new ShownRows(ShownRows.State.READY, sample, extent + " · preview", result.caveat());
    }

    private ShownRows failure(@Nullable Sample sample) {
        RunResult run = result.run();
        boolean invalid = run.status() == RunResult.Status.INVALID;
        String message = invalid
                ? ShownRows.NOT_YET
                        + Wording.ofFailure(run.message().lines().findFirst().orElse(""), graph)
                : Wording.ofFailure(run.message(), graph);
        return sample == null || sample.rows().size() == 0
                ? ShownRows.without(invalid ? ShownRows.State.NONE : ShownRows.State.FAILED, message)
                : new ShownRows(ShownRows.State.FAILED, sample, "Preview · the rows before a failure", message);
    }
}
