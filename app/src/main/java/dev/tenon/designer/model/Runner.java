package dev.tenon.designer.model;

import dev.tenon.component.Binding;
import dev.tenon.component.Level;
import dev.tenon.component.WrittenFile;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.CodeDraft;
import dev.tenon.designer.edit.Subgraphs;
import dev.tenon.designer.ui.Figures;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.NamedFiles;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.plan.Problem;
import dev.tenon.plan.Subgraph;
import dev.tenon.rows.RowStore;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.Sample;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import org.jspecify.annotations.Nullable;

/** Runs a document in the background, and keeps what the last run found. */
public final class Runner {
    /** The rows of an edge that the data panel has at least: in a preview, during a run, and after one on Jet. */
    static final int FIRST_ROWS = 1000;

    private static final int POLL_MILLIS = 100;

    /** A run has started or ended. */
    public final Signal changed = new Signal();

    /** Some of the last run's figures no longer hold, although the graph is as it was. */
    final Signal outdated = new Signal();

    /** Counts or node states have moved. */
    public final Signal progressed = new Signal();

    /** @param cluster {@code HOST:PORT}, or empty for a member inside this process */
    public record Target(String engine, String cluster) {
        public static final Target EMBEDDED = new Target("embedded", "");
    }

    private final Document document;
    private final Log log;
    private final Supplier<Map<String, Schema>> foundFields;
    private final Timeline polling =
            new Timeline(new KeyFrame(javafx.util.Duration.millis(POLL_MILLIS), event -> poll()));
    private final Map<String, Double> rates = new HashMap<>();
    private Map<String, Long> counts = Map.of();
    private Map<String, Long> signatures = Map.of();
    private Map<String, PortRef> sources = Map.of();
    private Background.@Nullable Task starting;
    private @Nullable Run run;
    private @Nullable KeptRun kept;
    private @Nullable RunResult result;
    private @Nullable Plan launched;
    private @Nullable RunInputs inputs;
    private boolean dry;
    private List<Path> written = List.of();
    private boolean running;
    private boolean endless;
    private long startedAt;
    private long polledAt;

    Runner(Document document, Log log, Supplier<Map<String, Schema>> foundFields) {
        this.foundFields = foundFields;
        this.document = document;
        this.log = log;
        polling.setCycleCount(Animation.INDEFINITE);
    }

    /** @param consent asked before a graph runs that starts programs, or replaces one of its own inputs */
    public void start(Target target, Predicate<Plan> consent) {
        start(target, consent, false);
    }

    /** Runs the graph only for its rows: no writer opens, and the job need not have one yet. It starts no program. */
    public void readAll() {
        start(Target.EMBEDDED, plan -> false, true);
    }

    private void start(Target target, Predicate<Plan> consent, boolean withoutWriting) {
        if (running) {
            return;
        }
        running = true;
        dry = withoutWriting;
        written = List.of();
        inputs = null;
        discardRows();
        run = null;
        result = null;
        endless = false;
        counts = Map.of();
        rates.clear();
        signatures = document.signatures();
        Graph graph = document.graph();
        sources = graph.edges().stream().collect(Collectors.toMap(GraphEdge::id, GraphEdge::from));
        startedAt = System.nanoTime();
        polledAt = startedAt;
        Function<Graph, Project> projects = document.projects();
        Map<String, Schema> found = foundFields.get();
        starting = Background.run(
                () -> Plan.of(CodeDraft.runnable(graph), projects.apply(graph)).assuming(found),
                plan -> launch(plan, target, consent),
                this::fail);
        changed.fire();
    }

    /** Ends the run and discards what its current phase has written. */
    public void cancel() {
        if (run != null) {
            run.cancel();
        } else if (running && starting != null) {
            starting.cancel();
            finish(RunResult.refused(RunResult.Status.CANCELLED, "cancelled"));
        }
    }

    /** Ends endless sources and keeps what was written; any other run is cancelled. */
    public void stop() {
        if (run != null && endless) {
            run.stop();
        } else {
            cancel();
        }
    }

    /** Calls the action once no run is in progress, so that a cancelled one has cleaned up. */
    public void whenIdle(Runnable action) {
        Run current = run;
        if (running && current != null) {
            Background.run(current::await, ended -> action.run(), message -> action.run());
        } else {
            action.run();
        }
    }

    /** Tells of each node that the last run's figures still hold for, but whose files have changed since. */
    void lookForChangedFiles(Consumer<String> changed) {
        RunInputs watched = inputs;
        if (watched != null) {
            watched.look(planned -> {
                String node = Subgraphs.owner(document.graph(), planned);
                if (watched.equals(inputs) && isFresh(node)) {
                    changed.accept(node);
                }
            });
        }
    }

    /** Treats what the last run found at these nodes as stale, although they were not edited. */
    void outdate(Set<String> nodes) {
        signatures = new HashMap<>(signatures);
        signatures.keySet().removeAll(nodes);
        progressed.fire();
        outdated.fire();
    }

    void discardRows() {
        Optional.ofNullable(kept).ifPresent(KeptRun::discard);
        kept = null;
    }

    /** Whether the last run was one of {@link #readAll}. */
    public boolean isDry() {
        return dry;
    }

    public boolean isRunning() {
        return running;
    }

    /** The files that the last run was to write. */
    public List<Path> written() {
        return written;
    }

    public boolean isEndless() {
        return endless;
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startedAt);
    }

    public Optional<RunResult> result() {
        return Optional.ofNullable(result);
    }

    /** Whether nothing that decides any node's rows was edited since the run started. */
    public boolean isFresh() {
        return signatures.equals(document.signatures());
    }

    public Optional<Run.NodeState> state(String node) {
        if (run == null || !isFresh(node)) {
            return Optional.empty();
        }
        // A cluster member that is lost never reports the end of its nodes, so after the run they count as stopped.
        Run.NodeState state = run.state(node);
        return Optional.of(!running && state == Run.NodeState.RUNNING ? Run.NodeState.STOPPED : state);
    }

    public Optional<EdgeCount> count(GraphEdge edge) {
        Long rows = counts.get(edge.id());
        if (rows == null) {
            return Optional.empty();
        }
        EdgeCount.Kind kind = !isFresh(edge)
                ? EdgeCount.Kind.STALE
                : result == null ? EdgeCount.Kind.LIVE : result.isOk() ? EdgeCount.Kind.EXACT : EdgeCount.Kind.PARTIAL;
        return Optional.of(new EdgeCount(rows, rates.getOrDefault(edge.id(), 0.0), kind));
    }

    /** The rows of the last run, if it succeeded and nothing has been edited since. */
    Optional<RowStore> store() {
        return succeeded().filter(any -> isFresh()).map(own -> own.store);
    }

    /** What the last run has kept of an output, unless an edit has made it stale. */
    Optional<ShownRows> keptRows(PortRef output) {
        return isFresh(output.node()) ? keptRows(output, Subgraph.planned(document.graph(), output)) : Optional.empty();
    }

    /** What the last run has kept under the name {@code stored}, as the rows of this output. */
    Optional<ShownRows> keptRows(PortRef output, PortRef stored) {
        return succeeded().flatMap(own -> own.rows(output, stored));
    }

    private Optional<KeptRun> succeeded() {
        return result().filter(RunResult::isOk).map(any -> kept);
    }

    /** The first rows of an edge, unless an edit has made them stale. */
    Optional<Sample> sample(GraphEdge edge) {
        return run != null && isFresh(edge) ? run.sample(edge.id()) : Optional.empty();
    }

    /** A node's report from a run that succeeded, unless an edit has made it stale. */
    public Optional<Object> report(String node) {
        return result().filter(ended -> ended.isOk() && isFresh(node))
                .map(ended -> ended.nodes().get(node));
    }

    /** The last run, if it failed at this node and the node has not been edited since. */
    Optional<RunResult> failureAt(String node) {
        return result().filter(ended -> ended.failedNode().equals(node) && isFresh(node));
    }

    private boolean isFresh(GraphEdge edge) {
        return isFresh(edge.from().node()) && edge.from().equals(sources.get(edge.id()));
    }

    boolean isFresh(String node) {
        return signatures.containsKey(node)
                && signatures.get(node).equals(document.signatures().get(node));
    }

    /** What follows a pivot is bound only during the run. The assumed fields tell beforehand what it will start and write. */
    private void launch(Plan plan, Target target, Predicate<Plan> consent) {
        launched = plan;
        if (dry) {
            launchDry(plan);
            return;
        }
        Optional<Problem> problem = plan.withoutAssumptions().problems().stream()
                .filter(Problem::stopsRun)
                .findFirst();
        if (problem.isPresent()) {
            finish(RunResult.refused(RunResult.Status.INVALID, problem.get().toString()));
            return;
        }
        boolean programs = plan.reach() == Binding.Reach.PROGRAM;
        if ((programs || !NamedFiles.replacedInputs(plan).isEmpty()) && !consent.test(plan)) {
            cancel();
            return;
        }
        written = plan.nodes().stream()
                .filter(node -> node.binding() != null)
                .flatMap(node -> node.bound().writtenFiles().stream())
                .map(WrittenFile::path)
                .distinct()
                .toList();
        endless = plan.nodes().stream().anyMatch(PlannedNode::endless);
        RunOptions options = options().allowsPrograms(programs).cluster(target.cluster());
        if (target.equals(Target.EMBEDDED)) {
            keep(plan, options);
        } else {
            Engine.named(target.engine())
                    .ifPresentOrElse(
                            engine -> watch(engine.start(plan.withoutAssumptions(), options)),
                            () -> fail("the " + target.engine() + " engine is not installed"));
        }
    }

    private void launchDry(Plan plan) {
        if (plan.reach() == Binding.Reach.PROGRAM) {
            fail("the graph starts a program, so only Run reads all its rows");
        } else {
            keep(plan, options());
        }
    }

    private RunOptions options() {
        return new RunOptions().sampleRows(FIRST_ROWS).explains(true).log(log);
    }

    private void keep(Plan plan, RunOptions options) {
        KeptRun started = new KeptRun(plan.withoutAssumptions(), options, dry);
        kept = started;
        watch(started.run);
    }

    private void watch(Run started) {
        run = started;
        log.log(Level.INFO, "", (dry ? "Reading all rows, without writing, of " : "Running ") + document.name());
        polling.play();
        Background.run(started::await, this::finish, this::fail);
        changed.fire();
    }

    private void poll() {
        if (run == null) {
            return;
        }
        long now = System.nanoTime();
        double seconds = (now - polledAt) / 1e9;
        Map<String, Long> before = counts;
        counts = run.counts();
        counts.forEach((edge, rows) -> rates.merge(
                edge, (rows - before.getOrDefault(edge, 0L)) / seconds, (old, latest) -> 0.7 * old + 0.3 * latest));
        sources.forEach((edge, source) -> {
            if (state(source.node()).filter(Run.NodeState.RUNNING::equals).isEmpty()) {
                rates.remove(edge);
            }
        });
        polledAt = now;
        progressed.fire();
    }

    private void fail(String message) {
        finish(RunResult.refused(RunResult.Status.FAILED, message));
    }

    private void finish(RunResult ended) {
        polling.stop();
        running = false;
        result = ended;
        if (ended.isOk() && launched != null) {
            inputs = new RunInputs(launched);
        } else {
            discardRows();
        }
        counts = ended.edges();
        rates.clear();
        switch (ended.status()) {
            case OK -> log.log(Level.INFO, "", "Finished in " + Figures.time(ended.elapsed()));
            case CANCELLED -> log.log(Level.WARNING, "", "Cancelled; earlier output is as it was");
            case FAILED, INVALID -> log.log(Level.ERROR, "", ended.message());
        }
        progressed.fire();
        changed.fire();
    }
}
