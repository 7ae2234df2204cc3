package dev.tenon.designer.model;

import dev.tenon.component.Binding;
import dev.tenon.component.Declaration;
import dev.tenon.designer.edit.Edges;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Subgraph;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.Sample;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows the selection, and decides which rows the data panel shows: those of the last run while no edit has outdated
 * them, else those of an earlier preview, else those of a new one.
 */
public final class Previewer {
    /** The rows, counts or reports have changed. */
    public final Signal changed = new Signal();

    private static final ShownRows NOTHING_SELECTED =
            ShownRows.without(ShownRows.State.NONE, "Select a node or an edge to see its rows.");

    private final Document document;
    private final GraphChecker checker;
    private final Runner runner;
    private final PreviewCache previews;
    private final CallerRun callerRun;

    /** The output whose rows are wanted. */
    private @Nullable PortRef output;

    /** The output that {@link #rows} came from. It lags behind while the next rows load. */
    private @Nullable PortRef published;

    /** The preview that the user has cancelled, which must not start again by itself. */
    private PreviewCache.@Nullable Key declined;

    private @Nullable RunningPreview running;
    private ShownRows rows = NOTHING_SELECTED;

    Previewer(Document document, GraphChecker checker, Runner runner, PreviewCache previews, CallerRun callerRun) {
        this.callerRun = callerRun;
        this.previews = previews;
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
                    && (rows.sample() == null || rows.sample().rows().size() < Runner.FIRST_ROWS)) {
                update();
            }
        });
    }

    public Optional<PortRef> output() {
        return Optional.ofNullable(output);
    }

    public ShownRows rows() {
        return rows;
    }

    public boolean isBusy() {
        return running != null;
    }

    public void show(PortRef wanted) {
        output = wanted;
        update();
    }

    /** If no output is chosen, chooses that of the last node before the writers. */
    public void showEndUnlessChosen() {
        if (output == null) {
            Edges.sourcesFirst(document.graph()).stream()
                    .filter(node -> !isEnd(node))
                    .reduce((earlier, later) -> later)
                    .ifPresent(last -> show(new PortRef(last.id(), 0)));
        }
    }

    /** Starts a new preview, also one that asks a server. Consent is asked before one that starts programs. */
    public void request(Predicate<Plan> consent) {
        PreviewCache.Key key = key();
        Plan plan = checker.plan().orElse(null);
        if (key != null
                && plan != null
                && checker.isCurrent()
                && plan.node(key.output().node()).isPresent()) {
            boolean programs = Preview.reach(plan, planned(key.output())) == Binding.Reach.PROGRAM;
            if (!programs || consent.test(plan)) {
                previews.forget(any -> true);
                start(plan, key, programs);
            }
        }
    }

    public void cancel() {
        if (running != null) {
            declined = running.key;
            abandon();
            update();
        }
    }

    /** Forgets all previews, also one that is running, since a file has changed. */
    void restart() {
        abandon();
        previews.forget(any -> true);
        update();
    }

    /** Forgets the previews of local files, which may have changed. */
    public void refresh() {
        checker.plan().ifPresent(plan -> {
            Predicate<PortRef> local = port -> Preview.reach(plan, port) == Binding.Reach.LOCAL;
            previews.forget(local);
            checker.forgetFoundFields(node -> local.test(new PortRef(node, 0)));
        });
        checker.check();
    }

    /** A node shows its first output, and a writer what it is given. Selecting nothing leaves the rows in view. */
    private void follow() {
        Graph graph = document.graph();
        Optional<PortRef> chosen = document.selectedEdge()
                .map(GraphEdge::from)
                .or(() -> document.selectedNode()
                        .flatMap(node -> isEnd(node)
                                ? graph.edgeInto(new PortRef(node.id(), 0)).map(GraphEdge::from)
                                : Optional.of(new PortRef(node.id(), 0))));
        if (chosen.isPresent() || document.selectedNode().isPresent() || key() == null) {
            output = chosen.orElse(null);
        }
        update();
    }

    private PreviewCache.@Nullable Key key() {
        Long signature = output == null ? null : document.signatures().get(output.node());
        return output == null || signature == null ? null : new PreviewCache.Key(output, signature);
    }

    private static boolean isEnd(GraphNode node) {
        return Nodes.isIn(Declaration.Group.WRITE, node) || Nodes.has(Declaration.Role.SUBGRAPH_OUTPUT, node);
    }

    private PortRef planned(PortRef port) {
        return Subgraph.planned(document.graph(), port);
    }

    /** Whether the rows would come from a caller, which this subgraph does not have. */
    private boolean lacksCaller(String node) {
        return callerRun.caller().isEmpty()
                && document.graph().nodes().stream()
                        .anyMatch(input -> Nodes.has(Declaration.Role.SUBGRAPH_INPUT, input)
                                && Edges.downstream(document.graph(), input.id())
                                        .contains(node));
    }

    void update() {
        PreviewCache.Key key = key();
        if (running != null && running.key.equals(key)) {
            return;
        }
        abandon();
        if (key == null) {
            publish(NOTHING_SELECTED);
            return;
        }
        Optional<ShownRows> known =
                fromRun(key.output()).or(() -> previews.get(key).map(FinishedPreview::rows));
        Plan plan = checker.plan().orElse(null);
        if (known.isPresent()) {
            publish(known.get());
        } else if (plan == null || !checker.isCurrent() || runner.isRunning()) {
            publish(loading(""));
        } else if (plan.node(key.output().node()).isEmpty()) {
            publish(ShownRows.without(ShownRows.State.NONE, "This node is disabled."));
        } else if (lacksCaller(key.output().node())) {
            publish(
                    ShownRows.without(
                            ShownRows.State.NONE,
                            "These rows come from a caller. Open a graph that calls this one, and double-click the calling node."));
        } else if (key.equals(declined)) {
            publish(ShownRows.without(ShownRows.State.ON_REQUEST, "The preview was cancelled."));
        } else if (Preview.reach(plan, planned(key.output())) != Binding.Reach.LOCAL) {
            String source = readsEarlierOutput(plan, key.output().node(), new HashSet<>())
                    ? "a file that an earlier phase writes"
                    : "a database, a service or a program";
            publish(ShownRows.without(
                    ShownRows.State.ON_REQUEST,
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

    private Optional<ShownRows> fromRun(PortRef port) {
        return runner.keptRows(port)
                .or(() -> callerRun.rows(port, planned(port)))
                .or(() -> document.graph().edgeOutOf(port).flatMap(this::firstRowsOfRun));
    }

    /** While a run goes on, and after one on Jet, only the first rows are at hand. */
    private Optional<ShownRows> firstRowsOfRun(GraphEdge edge) {
        EdgeCount count = runner.count(edge).orElse(null);
        if (count == null || !(count.isExact() || count.kind() == EdgeCount.Kind.LIVE)) {
            return Optional.empty();
        }
        return runner.sample(edge).map(sample -> {
            int size = sample.rows().size();
            return new ShownRows(
                    ShownRows.State.READY,
                    ShownRows.Source.inMemory(edge.from(), sample, count.isExact() && size == count.rows()),
                    count.isExact()
                            ? ShownRows.extent(size, count.rows()) + " of the last run"
                            : "First rows of the current run",
                    "");
        });
    }

    /** A store is gone once the next run starts, so only its first rows can stay in view. */
    private ShownRows.@Nullable Source lingering() {
        ShownRows.Source source = rows.source();
        return source == null || source.store() == null
                ? source
                : ShownRows.Source.inMemory(
                        source.output(),
                        source.start(),
                        source.whole()
                                && source.start().rows().size() == source.rows().size());
    }

    /** The rows in view stay there, dimmed, until the next ones come. */
    private ShownRows loading(String reason) {
        return new ShownRows(ShownRows.State.LOADING, lingering(), "Previewing…", reason);
    }

    private void start(Plan plan, PreviewCache.Key key, boolean programs) {
        abandon();
        declined = null;
        running = new RunningPreview(
                document, plan, key, new RunOptions().explains(true).allowsPrograms(programs), new Receiver());
        publish(loading(""));
    }

    private void abandon() {
        if (running != null) {
            running.abandon();
        }
        running = null;
    }

    /** While an edit leaves the graph with a problem, the output's earlier rows stay in view, marked as outdated. */
    private void publish(ShownRows shown) {
        boolean keepsRows = shown.state() == ShownRows.State.NONE
                && rows.sample() != null
                && output != null
                && output.equals(published);
        rows = keepsRows
                ? new ShownRows(
                        ShownRows.State.OUTDATED, lingering(), shown.note().replace(ShownRows.NOT_YET, ""), "")
                : shown;
        if (shown.state() != ShownRows.State.LOADING) {
            published = output;
        }
        changed.fire();
    }

    private final class Receiver implements RunningPreview.Listener {
        @Override
        public void delayed(String reason) {
            publish(loading(reason));
        }

        @Override
        public void finished(PreviewCache.Key key, FinishedPreview preview) {
            abandon();
            previews.put(key, preview);
            publish(preview.rows());
            Sample sample = preview.rows().sample();
            if (sample != null && preview.rows().caveat().isEmpty()) {
                checker.previewed(key.output().node(), key.signature(), sample.schema());
            }
        }

        @Override
        public void failed(String message) {
            abandon();
            publish(ShownRows.without(ShownRows.State.FAILED, message));
        }
    }
}
