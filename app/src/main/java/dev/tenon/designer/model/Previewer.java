package dev.tenon.designer.model;

import dev.tenon.component.Binding;
import dev.tenon.component.Declaration;
import dev.tenon.data.Question;
import dev.tenon.designer.edit.Links;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.Sample;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import org.jspecify.annotations.Nullable;

/** Finds rows for whatever is selected: those of the last run while they are fresh, else a preview's. */
public final class Previewer {
    /** The rows, counts or reports have changed. */
    public final Signal changed = new Signal();

    private static final int KEPT_PREVIEWS = 12;
    private static final int SLOW_MILLIS = 2000;
    private static final String NOT_YET = "No rows yet. ";

    /** A node's report, and whether it covers all input. */
    public record Report(Object content, boolean exact) {}

    private record Key(PortRef output, long signature) {}

    private record Outcome(PortRef output, Preview.Result result, Map<String, Long> signatures, Graph graph) {}

    private final Document document;
    private final Checker checker;
    private final Runner runner;
    private final Map<Key, Outcome> outcomes = new LinkedHashMap<>();
    private final PauseTransition slow = Widgets.delayed(SLOW_MILLIS, this::explainDelay);
    private @Nullable PortRef output;
    private @Nullable PortRef published;
    private @Nullable Key pending;
    private @Nullable Key declined;
    private @Nullable Preview preview;
    private Rows rows = Rows.without(Rows.State.NONE, "Select a node or an edge to see its rows.");

    Previewer(Document document, Checker checker, Runner runner) {
        this.document = document;
        this.checker = checker;
        this.runner = runner;
        document.selected.listen(this::follow);
        document.changed.listen(() -> {
            if (output == null || document.graph().node(output.node()).isEmpty()) {
                follow();
            }
        });
        checker.checked.listen(this::update);
        runner.changed.listen(this::update);
        runner.progressed.listen(() -> {
            if (runner.isRunning()
                    && (rows.sample() == null || rows.sample().rows().size() < Runner.KEPT_ROWS)) {
                update();
            }
        });
    }

    public Optional<PortRef> output() {
        return Optional.ofNullable(output);
    }

    public Rows rows() {
        return rows;
    }

    public boolean isBusy() {
        return pending != null;
    }

    public void show(PortRef wanted) {
        output = wanted;
        update();
    }

    /** With no rows in view, shows those of a first output at the end of the graph. */
    public void showEndUnlessChosen() {
        if (output == null) {
            Links.sourcesFirst(document.graph()).stream()
                    .filter(node -> !Nodes.isIn(Declaration.Group.WRITE, node))
                    .reduce((earlier, later) -> later)
                    .ifPresent(last -> show(new PortRef(last.id(), 0)));
        }
    }

    /** Previews afresh, whatever that reaches. */
    public void request(Predicate<Plan> consent) {
        Key key = key();
        Plan plan = checker.plan().orElse(null);
        if (key != null
                && plan != null
                && checker.isCurrent()
                && plan.node(key.output().node()).isPresent()) {
            boolean programs = Preview.reach(plan, key.output()) == Binding.Reach.PROGRAM;
            if (!programs || consent.test(plan)) {
                outcomes.clear();
                start(plan, key, programs);
            }
        }
    }

    public void cancel() {
        if (pending != null) {
            declined = pending;
            abandon();
            update();
        }
    }

    /** Forgets the previews of local files, which may have changed. */
    public void refresh() {
        checker.plan()
                .ifPresent(plan ->
                        outcomes.keySet().removeIf(key -> Preview.reach(plan, key.output()) == Binding.Reach.LOCAL));
        checker.check();
    }

    /** An exact count wins over a sampled one. */
    public Optional<EdgeCount> count(GraphEdge edge) {
        return fresh(edge.from().node())
                .flatMap(outcome -> outcome.graph().edgeOutOf(edge.from()).stream()
                        .map(then -> outcome.result().run().edges().get(then.id()))
                        .filter(Objects::nonNull)
                        .map(count -> new EdgeCount(
                                count,
                                0,
                                outcome.result().complete() ? EdgeCount.Kind.PREVIEWED : EdgeCount.Kind.SAMPLED)))
                .max(Comparator.comparing(EdgeCount::isExact).thenComparing(EdgeCount::rows));
    }

    public Optional<Report> report(String node) {
        return runner.report(node)
                .map(content -> new Report(content, true))
                .or(() -> fresh(node)
                        .flatMap(outcome -> Stream.ofNullable(
                                        outcome.result().run().nodes().get(node))
                                .map(content ->
                                        new Report(content, outcome.result().complete())))
                        .max(Comparator.comparing(Report::exact)));
    }

    /** The question that stopped the last run, or a preview, at this node. */
    public Optional<Question> question(String node) {
        Long signature = document.signatures().get(node);
        return Stream.concat(
                        runner.failureAt(node).stream(),
                        outcomes.values().stream()
                                .filter(outcome ->
                                        Objects.equals(outcome.signatures().get(node), signature))
                                .map(outcome -> outcome.result().run())
                                .filter(run -> run.failedNode().equals(node)))
                .flatMap(run -> Question.behind(run.cause()).stream())
                .findFirst();
    }

    private Stream<Outcome> fresh(String node) {
        Long signature = document.signatures().get(node);
        return outcomes.values().stream()
                .filter(outcome -> outcome.result().run().isOk()
                        && Objects.equals(outcome.signatures().get(node), signature));
    }

    /** A node shows its first output, and a writer what it is given. Selecting nothing leaves the rows in view. */
    private void follow() {
        Graph graph = document.graph();
        Optional<PortRef> chosen = document.selectedEdge()
                .map(GraphEdge::from)
                .or(() -> document.selectedNode()
                        .flatMap(node -> Nodes.isIn(Declaration.Group.WRITE, node)
                                ? graph.edgeInto(new PortRef(node.id(), 0)).map(GraphEdge::from)
                                : Optional.of(new PortRef(node.id(), 0))));
        if (chosen.isPresent() || document.selectedNode().isPresent() || key() == null) {
            output = chosen.orElse(null);
        }
        update();
    }

    private @Nullable Key key() {
        Long signature = output == null ? null : document.signatures().get(output.node());
        return output == null || signature == null ? null : new Key(output, signature);
    }

    private void update() {
        Key key = key();
        if (key != null && key.equals(pending)) {
            return;
        }
        abandon();
        if (key == null) {
            publish(Rows.without(Rows.State.NONE, "Select a node or an edge to see its rows."));
            return;
        }
        Optional<Rows> known = fromRun(key.output())
                .or(() -> Optional.ofNullable(outcomes.get(key)).map(Previewer::rowsOf));
        Plan plan = checker.plan().orElse(null);
        if (known.isPresent()) {
            publish(known.get());
        } else if (plan == null || !checker.isCurrent() || runner.isRunning()) {
            publish(loading());
        } else if (plan.node(key.output().node()).isEmpty()) {
            publish(Rows.without(Rows.State.NONE, "This node is disabled."));
        } else if (key.equals(declined)) {
            publish(Rows.without(Rows.State.ON_REQUEST, "The preview was cancelled."));
        } else if (Preview.reach(plan, key.output()) != Binding.Reach.LOCAL) {
            String source = readsEarlierOutput(plan, key.output().node(), new HashSet<>())
                    ? "a file that an earlier phase writes"
                    : "a database, a service or a program";
            publish(Rows.without(
                    Rows.State.ON_REQUEST,
                    "These rows depend on " + source + ", so they are previewed only when you ask."));
        } else {
            start(plan, key, false);
        }
    }

    private static boolean readsEarlierOutput(Plan plan, String id, Set<String> seen) {
        return seen.add(id)
                && plan.node(id)
                        .filter(node -> node.readsEarlierOutput()
                                || node.inputs().stream()
                                        .anyMatch(link -> readsEarlierOutput(
                                                plan, link.from().node(), seen)))
                        .isPresent();
    }

    private Optional<Rows> fromRun(PortRef port) {
        GraphEdge edge = document.graph().edgeOutOf(port).orElse(null);
        EdgeCount count = edge == null ? null : runner.count(edge).orElse(null);
        if (edge == null || count == null || !(count.isExact() || count.kind() == EdgeCount.Kind.LIVE)) {
            return Optional.empty();
        }
        return runner.sample(edge)
                .map(sample -> new Rows(
                        Rows.State.READY,
                        sample,
                        count.isExact()
                                ? extent(sample, count.rows()) + " of the last run"
                                : "First rows of the current run",
                        ""));
    }

    private static Rows rowsOf(Outcome outcome) {
        Preview.Result result = outcome.result();
        Sample sample = result.sample().orElse(null);
        if (!result.run().isOk() || sample == null) {
            boolean invalid = result.run().status() == RunResult.Status.INVALID;
            String cause = invalid
                    ? result.run().message().lines().findFirst().orElse("")
                    : result.run().message();
            String message = (invalid ? NOT_YET : "") + labelled(cause, outcome.graph());
            return sample == null || sample.rows().size() == 0
                    ? Rows.without(invalid ? Rows.State.NONE : Rows.State.FAILED, message)
                    : new Rows(Rows.State.FAILED, sample, "Preview · the rows before a failure", message);
        }
        int size = sample.rows().size();
        Optional<Long> total = outcome.graph()
                .edgeOutOf(outcome.output())
                .map(edge -> result.run().edges().get(edge.id()))
                .or(() -> Optional.of((long) size).filter(all -> all < Runner.KEPT_ROWS))
                .filter(all -> result.complete());
        String extent = total.map(all -> extent(sample, all)).orElse("First " + Figures.count(size, "row"));
        return new Rows(Rows.State.READY, sample, extent + " · preview", result.caveat());
    }

    /** A message of the engine, with the node's name in place of the id that it starts with. */
    public static String labelled(String message, Graph graph) {
        int colon = message.indexOf(": ");
        return colon < 0 ? message : Nodes.label(graph, message.substring(0, colon)) + message.substring(colon);
    }

    private static String extent(Sample sample, long total) {
        int size = sample.rows().size();
        return size < total
                ? "First " + Figures.count(size) + " of " + Figures.count(total, "row")
                : (total > 1 ? "All " : "") + Figures.count(total, "row");
    }

    private Rows loading() {
        return new Rows(Rows.State.LOADING, rows.sample(), "Previewing…", "");
    }

    private void start(Plan plan, Key key, boolean programs) {
        abandon();
        declined = null;
        pending = key;
        Map<String, Long> signatures = document.signatures();
        Graph graph = document.graph();
        Preview started = Preview.sampled(
                plan,
                key.output(),
                Runner.KEPT_ROWS,
                new RunOptions().explains(true).allowsPrograms(programs));
        preview = started;
        Background.run(
                () -> started.result().join(),
                result -> {
                    if (started.equals(preview)) {
                        keep(key, new Outcome(key.output(), result, signatures, graph));
                    }
                },
                message -> {
                    abandon();
                    publish(Rows.without(Rows.State.FAILED, message));
                });
        publish(loading());
        slow.playFromStart();
    }

    private void explainDelay() {
        Plan plan = checker.plan().orElse(null);
        if (preview != null && plan != null) {
            publish(new Rows(
                    Rows.State.LOADING, rows.sample(), "Previewing…", PreviewDelay.reason(plan, preview.run())));
            slow.playFromStart();
        }
    }

    private void keep(Key key, Outcome outcome) {
        preview = null;
        pending = null;
        outcomes.put(key, outcome);
        if (outcomes.size() > KEPT_PREVIEWS) {
            outcomes.remove(outcomes.keySet().iterator().next());
        }
        publish(rowsOf(outcome));
    }

    private void abandon() {
        if (preview != null) {
            preview.run().cancel();
        }
        preview = null;
        pending = null;
    }

    private void publish(Rows shown) {
        boolean keepsRows =
                shown.state() == Rows.State.NONE && rows.sample() != null && output != null && output.equals(published);
        rows = keepsRows
                ? new Rows(Rows.State.OUTDATED, rows.sample(), shown.note().replace(NOT_YET, ""), "")
                : shown;
        if (shown.state() != Rows.State.LOADING) {
            published = output;
        }
        changed.fire();
    }
}
