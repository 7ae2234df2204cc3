package dev.tenon.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.Job;
import dev.tenon.component.Catalog;
import dev.tenon.component.Level;
import dev.tenon.component.Settings;
import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunFailure;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.RunServices;
import dev.tenon.runtime.RunWarnings;
import dev.tenon.runtime.Sample;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Takes a plan through its phases on a cluster, a light job for each of their stages. Such a job is never restarted, and the members
 * commit only when told that it succeeded, so a lost member gives a failure and no partial output.
 */
final class ClusterRun implements Run {
    private static final int POLL_MILLIS = 100;

    private final RunOptions options;
    private final RunWarnings warnings;
    private final String id = UUID.randomUUID().toString();
    private final ClusterView view = new ClusterView();
    private final Map<String, PortRef> edgeSources = new LinkedHashMap<>();
    private final Map<String, Placement> placements = new HashMap<>();
    private final CompletableFuture<RunResult> result = new CompletableFuture<>();
    private volatile Plan plan;
    private volatile boolean cancelled;
    private volatile boolean stopping;

    ClusterRun(Plan plan, RunOptions options) {
        this.plan = plan;
        this.options = options;
        this.warnings = new RunWarnings(options.log());
        warnings.keepChecked(plan);
        plan.nodes().stream()
                .flatMap(node -> node.inputs().stream())
                .forEach(link -> link.edges().forEach(edge -> edgeSources.put(edge.id(), link.from())));
    }

    ClusterRun start() {
        RunServices.daemon("tenon-cluster-run", () -> {
                    long started = System.nanoTime();
                    RunFailure failure = null;
                    Map<String, Object> reports = new LinkedHashMap<>();
                    try {
                        try {
                            connectAndRun();
                        } finally {
                            placements.forEach((node, placement) ->
                                    report(node, placement).ifPresent(report -> reports.put(node, report)));
                        }
                    } catch (Throwable e) {
                        failure = RunFailure.of("", e);
                    }
                    result.complete(RunResult.of(
                                    failure,
                                    plan.secrets(),
                                    counts(),
                                    reports,
                                    Duration.ofNanos(System.nanoTime() - started))
                            .with(view.losses(), warnings.list()));
                })
                .start();
        return this;
    }

    private Optional<Object> report(String node, Placement placement) {
        List<MemberStatus.Report> instances = view.reports(node);
        return plan.node(node)
                .map(PlannedNode::component)
                .filter(component -> !instances.isEmpty())
                .map(component ->
                        NodeReports.merge(instances, component.declaration().reports(), placement));
    }

    private void connectAndRun() {
        RunFailure.refuseUnfit(plan.problems(), plan.nodes(), options);
        if (options.cluster().isEmpty()) {
            try (ClusterMember member = ClusterMember.startPrivate(options)) {
                runPhases(member.instance());
            }
            return;
        }
        refuseStandardStreams();
        HazelcastInstance client = ClusterMember.connect(Endpoint.parse(options.cluster()));
        try {
            runPhases(client);
        } finally {
            client.shutdown();
        }
    }

    private void runPhases(HazelcastInstance hazelcast) {
        RunMembers members = new RunMembers(hazelcast, id, (status, member) -> {
            view.update(member, status);
            status.log().forEach(this::log);
        });
        Submission submission = Submission.of(plan, options);
        try {
            for (int phase : plan.phases()) {
                plan = plan.starting(phase);
                for (int stage = 0; stage >= 0; stage = plan.stages(phase).after(stage)) {
                    refuseUnfit();
                    members.ask(
                            MemberRequest.Verb.BEGIN_STAGE,
                            new MemberRequest.Beginning(phase, view.foundFields(), submission),
                            () -> cancelled);
                    submission = null;
                    requireSound();
                    runStage(plan.stages(phase).nodes(stage), hazelcast, members);
                    plan = plan.knowing(view.foundFields());
                }
                refuseUnfit();
                commit(members, MemberRequest.Verb.COMMIT);
            }
            commit(members, MemberRequest.Verb.SAVE_STATE);
        } catch (RuntimeException e) {
            Stream.of(MemberRequest.Verb.CANCEL, MemberRequest.Verb.FINISH)
                    .forEach(verb -> tellSurvivors(members, verb));
            throw e;
        }
        // Everything is committed, so losing a member from here on no longer fails the run.
        tellSurvivors(members, MemberRequest.Verb.FINISH);
    }

    /** A cancel no longer counts here, since the members have done what they were asked. */
    private void commit(RunMembers members, MemberRequest.Verb verb) {
        members.ask(verb);
        view.failure().ifPresent(failure -> {
            throw failure;
        });
    }

    private void log(MemberStatus.Line line) {
        if (line.transfer() == null) {
            warnings.log(line.level(), line.node(), line.message());
        } else {
            options.log().transferred(line.node(), line.transfer());
        }
    }

    /** A member's standard input and output are not those of the command that the user started. */
    private void refuseStandardStreams() {
        for (PlannedNode node : plan.nodes()) {
            Settings settings = Catalog.installed().settings(node.node(), plan.project());
            if (Optional.ofNullable(node.component())
                    .flatMap(component -> component.declaration().dataFile())
                    .filter(settings::isStandardStream)
                    .isPresent()) {
                throw new RunFailure(
                        RunResult.Status.INVALID,
                        node.id(),
                        "a cluster cannot use standard input or output; name a file that its members can reach");
            }
        }
    }

    private void refuseUnfit() {
        warnings.logNew(plan);
        RunFailure.refuseUnfit(plan.problems(), plan.nodes(), options);
    }

    private void runStage(List<PlannedNode> nodes, HazelcastInstance hazelcast, RunMembers members) {
        PlacementPlanner planner =
                new PlacementPlanner(plan, nodes, members.addresses().size());
        placements.putAll(planner.placements());
        if (members.addresses().size() > 1) {
            planner.placements().keySet().forEach(node -> options.log().log(Level.INFO, node, planner.describe(node)));
        }
        await(
                hazelcast.getJet().newLightJob(PhaseDag.of(id, plan, planner.placements(), members.addresses())),
                members);
    }

    private void await(Job job, RunMembers members) {
        CompletableFuture<Optional<Throwable>> ended =
                job.getFuture().handle((nothing, failure) -> Optional.ofNullable(failure));
        try {
            boolean over;
            do {
                over = ended.thenApply(outcome -> true)
                        .completeOnTimeout(false, POLL_MILLIS, TimeUnit.MILLISECONDS)
                        .join();
                members.ask(stopping ? MemberRequest.Verb.STOP : MemberRequest.Verb.POLL, null, () -> cancelled);
                requireSound();
            } while (!over);
        } catch (RuntimeException e) {
            tellSurvivors(members, MemberRequest.Verb.CANCEL);
            ended.completeOnTimeout(Optional.empty(), 5L * POLL_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
            throw e;
        }
        ended.join().ifPresent(failure -> {
            throw new TenonException(
                    "the cluster ended the job, and the phase was rolled back: " + Failures.detail(failure), failure);
        });
    }

    private void requireSound() {
        RunFailure failure = cancelled ? RunFailure.cancelled() : view.failure().orElse(null);
        if (failure != null) {
            throw failure;
        }
    }

    private static void tellSurvivors(RunMembers members, MemberRequest.Verb verb) {
        try {
            members.ask(verb);
        } catch (RunFailure lost) {
            // A member that cannot be reached rolls back by itself once the client has been silent for a minute.
        }
    }

    @Override
    public Map<String, Long> counts() {
        Map<String, Long> counts = new LinkedHashMap<>();
        edgeSources.forEach((edge, output) -> counts.put(edge, view.count(output)));
        return counts;
    }

    @Override
    public Optional<Sample> sample(String edgeId) {
        return Optional.ofNullable(edgeSources.get(edgeId))
                .flatMap(output -> plan.output(output).map(schema -> Sample.of(schema, view.sample(output))))
                .map(all -> new Sample(
                        all.schema(), all.rows().slice(0, Math.min(all.rows().size(), options.sampleRows()))));
    }

    @Override
    public NodeState state(String nodeId) {
        return view.state(nodeId);
    }

    @Override
    public void cancel() {
        cancelled = true;
    }

    @Override
    public void stop() {
        stopping = true;
    }

    @Override
    public CompletableFuture<RunResult> result() {
        return result;
    }
}
