package dev.tenon.designer.model;

import dev.tenon.designer.edit.Wording;
import dev.tenon.designer.ui.Figures;
import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.Sample;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A preview that has ended, well or not.
 *
 * @param graph the graph as it was when the preview started
 * @param signatures those of that graph
 * @param messages the first of those that its nodes logged
 */
record FinishedPreview(
        PortRef output, Preview.Result result, Graph graph, Map<String, Long> signatures, List<Log.Line> messages) {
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
            return failure(sample).with(messages);
        }
        int size = sample.rows().size();
        Optional<Long> total = Optional.of(result.rows()).filter(all -> result.complete());
        String extent = total.map(all -> ShownRows.extent(size, all)).orElse("First " + Figures.count(size, "row"));
        ShownRows.Source source = ShownRows.Source.inMemory(output, sample, total.equals(Optional.of((long) size)));
        return new ShownRows(ShownRows.State.READY, source, extent + " · preview", result.caveat(), messages);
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
                : new ShownRows(
                        ShownRows.State.FAILED,
                        ShownRows.Source.inMemory(output, sample, false),
                        "Preview · the rows before a failure",
                        message);
    }
}
