package dev.tenon.designer.model;

import dev.tenon.data.Question;
import dev.tenon.designer.edit.Edges;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.MergedReport;
import dev.tenon.runtime.Preview;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the last run and the previews have found out about nodes and edges, as far as no edit has outdated it. */
public final class LatestResults {
    /** A node's report, and whether it covers all input. */
    public record Report(Object content, boolean exact) {}

    private final Document document;
    private final Runner runner;
    private final PreviewCache previews;
    private final CallerRun callerRun;

    /** The graph that the last run was started with. */
    private Graph ranGraph;

    private boolean running;

    LatestResults(Document document, Runner runner, PreviewCache previews, CallerRun callerRun) {
        this.callerRun = callerRun;
        this.document = document;
        this.runner = runner;
        this.previews = previews;
        this.ranGraph = document.graph();
        runner.changed.listen(this::noteStart);
    }

    /** The last run's count while it holds, else a preview's. A stale count of the run yields only to an exact one. */
    public Optional<EdgeCount> count(GraphEdge edge) {
        return latest(
                callerRun.count(edge).or(() -> runner.count(edge)),
                edge.from().node(),
                preview -> preview.count(edge.from()));
    }

    /** The rows that were meant for an output with no edge, chosen as {@link #count} does. Empty where nothing counted them. */
    public Optional<EdgeCount> unconnected(PortRef output) {
        return latest(unconnectedInRun(output), output.node(), preview -> unconnectedIn(preview, output));
    }

    /** The last run's report, else a preview's; one that covers all input wins. */
    public Optional<Report> report(String node) {
        return runner.report(node)
                .or(() -> callerRun.report(node))
                .map(content -> new Report(MergedReport.recordOf(content), true))
                .or(() -> succeeded(node)
                        .map(FinishedPreview::result)
                        .flatMap(
                                result -> Stream.ofNullable(result.run().nodes().get(node))
                                        .map(content -> new Report(content, result.complete())))
                        .max(Comparator.comparing(Report::exact)));
    }

    /** The question that stopped the last run, or a preview, at this node. */
    public Optional<Question> question(String node) {
        return Stream.concat(
                        runner.failureAt(node).stream(),
                        previews.validFor(node, document.signatures())
                                .map(preview -> preview.result().run())
                                .filter(run -> run.failedNode().equals(node)))
                .flatMap(run -> Question.behind(run.cause()).stream())
                .findFirst();
    }

    private Optional<EdgeCount> latest(
            Optional<EdgeCount> ran, String node, Function<FinishedPreview, Optional<EdgeCount>> previewed) {
        if (runner.isRunning()
                || ran.filter(count -> count.kind() != EdgeCount.Kind.STALE).isPresent()) {
            return ran;
        }
        return succeeded(node)
                .flatMap(preview -> previewed.apply(preview).stream())
                .max(Comparator.comparing(EdgeCount::isExact).thenComparing(EdgeCount::rows))
                .filter(count -> count.isExact() || ran.isEmpty())
                .or(() -> ran);
    }

    private void noteStart() {
        if (runner.isRunning() && !running) {
            ranGraph = document.graph();
        }
        running = runner.isRunning();
    }

    private Optional<EdgeCount> unconnectedInRun(PortRef output) {
        boolean fresh = runner.isFresh(output.node());
        return runner.result().flatMap(result -> {
            EdgeCount.Kind kind =
                    !fresh ? EdgeCount.Kind.STALE : result.isOk() ? EdgeCount.Kind.EXACT : EdgeCount.Kind.PARTIAL;
            return UnconnectedRows.of(output, ranGraph, result).map(rows -> new EdgeCount(rows, 0, kind));
        });
    }

    private static Optional<EdgeCount> unconnectedIn(FinishedPreview preview, PortRef output) {
        Preview.Result result = preview.result();
        if (output.equals(preview.output())) {
            // The preview took these rows itself, so they are not among the losses.
            return Optional.of(previewed(result.rows(), result.complete()));
        }
        // A preview runs only the nodes that lead to its output.
        return UnconnectedRows.of(output, preview.graph(), result.run())
                .filter(rows -> Edges.downstream(preview.graph(), output.node())
                        .contains(preview.output().node()))
                .map(rows -> previewed(rows, result.complete()));
    }

    private static EdgeCount previewed(long rows, boolean all) {
        return new EdgeCount(rows, 0, all ? EdgeCount.Kind.PREVIEWED : EdgeCount.Kind.SAMPLED);
    }

    private Stream<FinishedPreview> succeeded(String node) {
        return previews.validFor(node, document.signatures())
                .filter(preview -> preview.result().run().isOk());
    }
}
