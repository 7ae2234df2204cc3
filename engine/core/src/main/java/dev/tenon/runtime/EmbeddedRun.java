package dev.tenon.runtime;

import static java.util.Objects.requireNonNull;

import dev.tenon.graph.PortRef;
import dev.tenon.plan.Link;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.plan.Problem;
import dev.tenon.plan.Stages;
import dev.tenon.plan.WantedFields;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a plan through its phases on a thread of its own. */
final class EmbeddedRun implements Run {
    /**
     * How much of a plan runs.
     *
     * @param dry whether nothing outside may change
     * @param scope null for all nodes
     */
    record Extent(boolean dry, @Nullable PreviewScope scope) {
        static final Extent WHOLE = new Extent(false, null);
        static final Extent DRY = new Extent(true, null);

        static Extent of(PreviewScope scope) {
            return new Extent(true, scope);
        }
    }

    private final RunOptions options;
    private final @Nullable RunWatcher watcher;
    private final @Nullable PreviewScope scope;
    private final RunServices services;
    private final Scheduler scheduler;
    private final Map<PortRef, Channel> channels = new ConcurrentHashMap<>();
    private final Map<String, PortRef> edgeSources = new LinkedHashMap<>();
    private final Map<String, Task> tasks = new ConcurrentHashMap<>();
    private final CompletableFuture<RunResult> result = new CompletableFuture<>();
    private final AtomicReference<@Nullable Thread> binding = new AtomicReference<>();
    private volatile Plan plan;

    EmbeddedRun(Plan plan, RunOptions options, Extent extent, @Nullable RunWatcher watcher) {
        this.plan = plan;
        this.options = options;
        this.watcher = watcher;
        this.scope = extent.scope;
        this.services = new RunServices(options, plan.secrets(), extent.dry);
        this.scheduler = new Scheduler(services);
        for (PlannedNode node : nodes()) {
            for (Link link : node.inputs()) {
                channels.put(link.from(), new Channel(services.newSpool(), options.sampleRows()));
                link.edges().forEach(edge -> edgeSources.put(edge.id(), link.from()));
            }
        }
        if (scope != null) {
            channels.put(scope.output(), scope.tap(services.newSpool()));
            scope.cut(channels);
            plan.graph().edgeOutOf(scope.output()).ifPresent(edge -> edgeSources.put(edge.id(), edge.from()));
        }
    }

    EmbeddedRun start() {
        RunServices.daemon("tenon-run", this::runPhases).start();
        return this;
    }

    private List<PlannedNode> nodes() {
        return scope == null ? plan.nodes() : scope.nodes(plan);
    }

    private void runPhases() {
        long started = System.nanoTime();
        try {
            services.warnings().keepChecked(plan);
            refuseUnfit();
            if (commitsAllPhases()) {
                services.saveState();
            }
        } catch (Throwable failure) {
            services.fail(RunFailure.of("", failure));
        }
        try (services) {
            channels.values().forEach(Channel::release);
            if (watcher != null) {
                watcher.ended();
            }
        } finally {
            result.complete(outcome(Duration.ofNanos(System.nanoTime() - started)));
        }
    }

    private boolean commitsAllPhases() throws InterruptedException {
        // A preview has no effects for later phases to wait for, so it runs them as one.
        for (int phase : scope == null ? plan.phases() : List.of(0)) {
            runStages(phase);
            if (services.failure() != null) {
                return false;
            }
            services.commit();
        }
        return true;
    }

    private void runStages(int phase) throws InterruptedException {
        replan(() -> services.isPreview()
                ? plan.previewing(node -> scope == null ? node.phase() <= phase : scope.contains(node))
                : plan.starting(phase));
        for (int stage = 0; stage >= 0; stage = stages(phase).after(stage)) {
            scheduler.run(tasksOf(stages(phase), stage));
            if (services.failure() != null) {
                return;
            }
            replan(() -> plan.knowing(Task.fieldsFoundBy(tasks.values())));
        }
    }

    private Stages stages(int phase) {
        return scope == null ? plan.stages(phase) : new Stages(nodes());
    }

    /** Binding may wait for a server, so a cancel interrupts it. */
    private void replan(Supplier<Plan> bound) {
        binding.set(Thread.currentThread());
        try {
            plan = bound.get();
        } finally {
            synchronized (binding) {
                binding.set(null);
                Thread.interrupted();
            }
        }
        services.warnings().logNew(plan);
        refuseUnfit();
        if (watcher != null) {
            watcher.planned(plan);
        }
    }

    private void refuseUnfit() {
        RunFailure.refuseUnfit(scope == null ? problems() : scope.problems(plan), nodes(), options);
    }

    /** A dry run, like a preview, does not mind a job that has no writer yet. */
    private List<Problem> problems() {
        return plan.problems().stream()
                .filter(problem -> !services.isPreview()
                        || plan.node(problem.node())
                                .filter(node -> node.state() != PlannedNode.State.BROKEN)
                                .isEmpty())
                .toList();
    }

    private List<Task> tasksOf(Stages stages, int stage) {
        WantedFields wanted = new WantedFields(plan);
        boolean allWanted = scope != null || options.sampleRows() > 0;
        List<Task> stageTasks = new ArrayList<>();
        for (PlannedNode node : stages.nodes(stage)) {
            node.outputs().stream()
                    .filter(link -> stages.separates(link) && channels.containsKey(link.from()))
                    .forEach(link -> channel(link.from()).liftCapacity());
            List<Channel> inputs =
                    node.inputs().stream().map(link -> channel(link.from())).toList();
            Map<Integer, Task.Outlet> outlets = new HashMap<>();
            for (int port : node.emittingPorts()) {
                PortRef output = new PortRef(node.id(), port);
                if (channels.containsKey(output)) {
                    outlets.put(
                            port,
                            new Task.Outlet(
                                    channel(output),
                                    node.conversion(port),
                                    field -> allWanted || wanted.isWanted(output, field)));
                }
            }
            Task task = new Task(node, services, inputs, outlets, scheduler::wakeUp);
            task.showTo(watcher);
            if (scope != null && !node.fillsTable()) {
                task.endWhenUnwanted();
            }
            tasks.put(node.id(), task);
            stageTasks.add(task);
        }
        return stageTasks;
    }

    private RunResult outcome(Duration elapsed) {
        Map<String, Object> reports = new LinkedHashMap<>();
        for (PlannedNode node : plan.nodes()) {
            Optional.ofNullable(tasks.get(node.id()))
                    .map(Task::report)
                    .ifPresent(report -> reports.put(node.id(), report));
        }
        return RunResult.of(services.failure(), plan.secrets(), counts(), reports, elapsed)
                .with(Task.lossesOf(tasks.values()), services.warnings().list());
    }

    Channel channel(PortRef output) {
        return requireNonNull(channels.get(output));
    }

    Optional<Sample> sample(PortRef output) {
        return plan.output(output)
                .map(schema -> Sample.of(schema, channel(output).sampled()));
    }

    @Override
    public Optional<Sample> sample(String edgeId) {
        return Optional.ofNullable(edgeSources.get(edgeId)).flatMap(this::sample);
    }

    @Override
    public Map<String, Long> counts() {
        Map<String, Long> counts = new LinkedHashMap<>();
        edgeSources.forEach((edge, output) -> counts.put(edge, channel(output).rows()));
        return counts;
    }

    @Override
    public NodeState state(String nodeId) {
        Task task = tasks.get(nodeId);
        return task == null ? NodeState.WAITING : task.state();
    }

    @Override
    public void cancel() {
        scheduler.abort(RunFailure.cancelled());
        synchronized (binding) {
            Optional.ofNullable(binding.get()).ifPresent(Thread::interrupt);
        }
    }

    @Override
    public void stop() {
        services.stop();
    }

    @Override
    public CompletableFuture<RunResult> result() {
        return result;
    }
}
