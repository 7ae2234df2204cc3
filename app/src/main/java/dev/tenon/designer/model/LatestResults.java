package dev.tenon.designer.model;

import dev.tenon.data.Question;
import dev.tenon.graph.GraphEdge;
import dev.tenon.runtime.MergedReport;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** What the last run and the previews have found out about nodes and edges, as far as no edit has outdated it. */
public final class LatestResults {
    /** A node's report, and whether it covers all input. */
    public record Report(Object content, boolean exact) {}

    private final Document document;
    private final Runner runner;
    private final PreviewCache previews;

    LatestResults(Document document, Runner runner, PreviewCache previews) {
        this.document = document;
        this.runner = runner;
        this.previews = previews;
    }

    /** The last run's count while it holds, else a preview's. A stale count of the run yields only to an exact one. */
    public Optional<EdgeCount> count(GraphEdge edge) {
        Optional<EdgeCount> ran = runner.count(edge);
        if (runner.isRunning()
                || ran.filter(count -> count.kind() != EdgeCount.Kind.STALE).isPresent()) {
            return ran;
        }
        return succeeded(edge.from().node())
                .flatMap(preview -> preview.count(edge.from()).stream())
                .max(Comparator.comparing(EdgeCount::isExact).thenComparing(EdgeCount::rows))
                .filter(count -> count.isExact() || ran.isEmpty())
                .or(() -> ran);
    }

    /** The last run's report, else a preview's; one that covers all input wins. */
    public Optional<Report> report(String node) {
        return runner.report(node)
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

    private Stream<FinishedPreview> succeeded(String node) {
        return previews.validFor(node, document.signatures())
                .filter(preview -> preview.result().run().isOk());
    }
}
