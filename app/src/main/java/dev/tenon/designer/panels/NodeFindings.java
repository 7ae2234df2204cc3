package dev.tenon.designer.panels;

import dev.tenon.component.Catalog;
import dev.tenon.component.Finding;
import dev.tenon.component.ReportType;
import dev.tenon.component.Review;
import dev.tenon.component.Settings;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.LatestResults;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a node's component finds in its latest report. */
record NodeFindings(GraphNode node, boolean exact, List<Finding> findings) {
    private record Context(Graph graph, String node, Settings settings, boolean isExact) implements Finding.Context {
        @Override
        public String inputName(int input) {
            return Nodes.inputName(graph, new PortRef(node, input));
        }
    }

    /** The node whose rows are in view if its component explains its report, else the nearest such node up input 0. */
    static Optional<GraphNode> subject(OpenGraph open) {
        Graph graph = open.document.graph();
        Set<String> seen = new HashSet<>();
        Optional<GraphNode> node = open.previewer.output().flatMap(output -> graph.node(output.node()));
        while (node.isPresent() && seen.add(node.get().id()) && !isExplained(node.get())) {
            node = graph.edgeInto(new PortRef(node.get().id(), 0))
                    .flatMap(edge -> graph.node(edge.from().node()));
        }
        return node.filter(NodeFindings::isExplained);
    }

    /** Those of the {@link #subject}; empty until a run or a preview has given its report. */
    static Optional<NodeFindings> inView(OpenGraph open) {
        GraphNode node = subject(open).orElse(null);
        LatestResults.Report report =
                node == null ? null : open.results.report(node.id()).orElse(null);
        Plan plan = open.checker.plan().orElse(null);
        if (node == null || report == null || plan == null) {
            return Optional.empty();
        }
        Context context = new Context(
                open.document.graph(), node.id(), Catalog.installed().settings(node, plan.project()), report.exact());
        return Optional.of(new NodeFindings(
                node,
                report.exact(),
                reportTypes(node)
                        .flatMap(type -> type.findings(report.content(), context).stream())
                        .toList()));
    }

    Optional<Review> review() {
        return findings.stream()
                .flatMap(finding -> finding instanceof Finding.ToReview own ? Stream.of(own.review()) : Stream.empty())
                .findFirst();
    }

    /** How the user could get more rows to match, if the findings know a way. */
    Optional<String> offer() {
        if (review().filter(own -> !own.doubts().isEmpty()).isPresent()) {
            return Optional.of("Doubtful pairs wait for your decision");
        }
        if (offers(Finding.Action.AddKeyCleanups.class)) {
            return Optional.of("More rows would match with a key cleanup");
        }
        return Optional.of("Some keys look like typos").filter(any -> offers(Finding.Action.MatchFuzzily.class));
    }

    private boolean offers(Class<? extends Finding.Action> action) {
        return findings.stream()
                .anyMatch(finding -> finding instanceof Finding.Count count && action.isInstance(count.action()));
    }

    private static boolean isExplained(GraphNode node) {
        return reportTypes(node).anyMatch(ReportType::isExplained);
    }

    private static Stream<ReportType<?>> reportTypes(GraphNode node) {
        return Nodes.declaration(node).stream().flatMap(declaration -> declaration.reports().stream());
    }
}
