package dev.tenon.runtime;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Losses;
import dev.tenon.component.Spread;
import dev.tenon.data.Batch;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Link;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.plan.WantedFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One machine's part of a run that another engine schedules. Thread-safe. */
public final class HostedRun implements AutoCloseable {
    private final RunServices services;
    private final Map<PortRef, Channel> outputs = new ConcurrentHashMap<>();
    private final Map<String, Task> tasks = new ConcurrentHashMap<>();
    private Plan plan;
    private WantedFields wanted;

    public HostedRun(Plan plan, RunOptions options) {
        this.plan = plan;
        this.wanted = new WantedFields(plan);
        this.services = new RunServices(options, plan.secrets(), false);
    }

    public RunServices services() {
        return services;
    }

    public synchronized Plan plan() {
        return plan;
    }

    /** Binds what was deferred, and fails if the phase cannot run here. */
    public void begin(int phase) {
        begin(phase, Map.of());
    }

    /** Begins one of the phase's {@link Stages}, given the {@link #foundFields} of all machines. */
    public synchronized void begin(int phase, Map<String, List<String>> foundFields) {
        plan = plan.starting(phase).knowing(foundFields);
        wanted = new WantedFields(plan);
        RunFailure.refuseUnfit(plan.problems(), plan.nodes(), services.options());
    }

    /**
     * Makes an instance of a node for the other engine to drive. Rows that wait for a later phase or stage are kept on this
     * machine, so both ends of such a link must run here.
     */
    public synchronized NodeDriver drive(String nodeId, Spread.Share share) {
        PlannedNode node = plan.node(nodeId).orElseThrow();
        List<Channel> inputs = new ArrayList<>();
        for (Link link : node.inputs()) {
            inputs.add(
                    plan.holdsBack(link)
                            ? requireNonNull(outputs.get(link.from()))
                            : new Channel(services.newSpool(), 0));
        }
        Map<Integer, Channel> own = new HashMap<>();
        Map<Integer, Task.Outlet> outlets = new HashMap<>();
        WantedFields fields = wanted;
        for (Link link : node.outputs()) {
            Channel channel =
                    new Channel(services.newSpool(), services.options().sampleRows());
            if (plan.holdsBack(link)) {
                channel.liftCapacity();
            }
            outputs.put(link.from(), channel);
            own.put(link.from().port(), channel);
            outlets.put(
                    link.from().port(),
                    new Task.Outlet(
                            channel,
                            node.conversion(link.from().port()),
                            field -> services.options().sampleRows() > 0 || fields.isWanted(link.from(), field)));
        }
        Semaphore wakeUps = new Semaphore(0);
        Task task = new Task(node, services, inputs, outlets, wakeUps::release);
        task.takeShare(share);
        tasks.put(nodeId, task);
        return new NodeDriver(task, own, services, wakeUps);
    }

    /** The rows that each output has sent here. */
    public Map<PortRef, Long> counts() {
        return outputs.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, output -> output.getValue().rows()));
    }

    public List<Batch> sampled(PortRef output) {
        return requireNonNull(outputs.get(output)).sampled();
    }

    public Map<String, Run.NodeState> states() {
        return tasks.values().stream().collect(Collectors.toMap(Task::id, Task::state));
    }

    /** See {@link Plan#knowing}. */
    public Map<String, List<String>> foundFields() {
        return Task.fieldsFoundBy(tasks.values());
    }

    public Map<String, Losses> losses() {
        return Task.lossesOf(tasks.values());
    }

    /** The report of an instance that has ended. */
    public Optional<Object> report(String nodeId) {
        return Optional.ofNullable(tasks.get(nodeId)).map(Task::report);
    }

    @Override
    public void close() {
        try (services) {
            tasks.values().forEach(Task::abort);
            Stream.concat(outputs.values().stream(), tasks.values().stream().flatMap(task -> task.inputs().stream()))
                    .forEach(Channel::release);
        }
    }
}
