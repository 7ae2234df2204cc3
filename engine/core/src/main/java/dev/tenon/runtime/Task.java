package dev.tenon.runtime;

import dev.tenon.component.Feed;
import dev.tenon.component.Level;
import dev.tenon.component.Losses;
import dev.tenon.component.Operator;
import dev.tenon.component.Spread;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.graph.PortRef;
import dev.tenon.language.CodeWatch;
import dev.tenon.plan.PlannedNode;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One operator as the {@link Scheduler} runs it. In a <em>turn</em> the task delivers its finished forks and then calls
 * the operator's step once. It has one turn at a time, and the scheduler reads its state only between turns, so most
 * fields need no lock.
 */
final class Task extends NodeContext {
    /** An output that leads somewhere. */
    record Outlet(Channel channel, UnaryOperator<Batch> conversion, IntPredicate wanted) {}

    private final List<Channel> inputs;
    private final Map<Integer, Outlet> outlets;
    private final Channel[] outputs;
    private final Runnable wakeUp;
    private @Nullable RunWatcher watcher;
    private boolean endsWhenUnwanted;
    private Spread.Share share = Spread.Share.WHOLE;
    private final Queue<Fork<?>> undelivered = new ArrayDeque<>();
    private final Queue<Fork<?>> unstarted = new ConcurrentLinkedQueue<>();
    private final BitSet endsSeen = new BitSet();
    private @Nullable Operator operator;
    private Step next = Step.AGAIN;
    private volatile Run.NodeState state = Run.NodeState.RUNNING;
    private volatile @Nullable Object report;
    private volatile @Nullable List<String> foundFields;

    /** Guarded by the scheduler's lock, like {@link #forksRunning}. */
    boolean inTurn;

    int forksRunning;

    Task(PlannedNode node, RunServices services, List<Channel> inputs, Map<Integer, Outlet> outlets, Runnable wakeUp) {
        super(node, services);
        this.inputs = inputs;
        this.outlets = outlets;
        this.outputs = outlets.values().stream().map(Outlet::channel).toArray(Channel[]::new);
        this.wakeUp = wakeUp;
    }

    void takeShare(Spread.Share own) {
        share = own;
    }

    void showTo(@Nullable RunWatcher own) {
        watcher = own;
    }

    /** Lets the task stop as soon as nothing downstream wants more rows, which leaves its counts incomplete. */
    void endWhenUnwanted() {
        endsWhenUnwanted = true;
    }

    @Override
    public Spread.Share share() {
        return share;
    }

    String id() {
        return node.id();
    }

    Run.NodeState state() {
        return state;
    }

    @Nullable
    Object report() {
        return report;
    }

    List<Channel> inputs() {
        return inputs;
    }

    List<Channel> outputs() {
        return List.of(outputs);
    }

    List<Channel> fullOutputs() {
        return Arrays.stream(outputs).filter(Channel::isFull).toList();
    }

    /**
     * The inputs that the task waits for: a batch on any of them would give it a turn. Empty if it waits for something
     * else.
     */
    List<Channel> awaitedInputs() {
        if (!undelivered.isEmpty()) {
            return List.of();
        }
        if (next instanceof Step.Needs needs) {
            return List.of(inputs.get(needs.input()));
        }
        return next == Step.ANY_INPUT
                ? inputs.stream().filter(input -> !input.ended()).toList()
                : List.of();
    }

    @Nullable
    Fork<?> takeFork() {
        return forksRunning < parallelism() ? unstarted.poll() : null;
    }

    boolean wantsTurn() {
        return state == Run.NodeState.RUNNING && !inTurn && !isHeldBack() && (hasDelivery() || isDue());
    }

    void takeTurn() throws Throwable {
        if (operator == null) {
            operator = node.bound().newOperator(this);
        }
        while (hasDelivery() && !isHeldBack()) {
            undelivered.remove().deliver();
            next = next == Step.DONE ? next : Step.AGAIN;
        }
        if (isDue() && !isHeldBack()) {
            for (int port = 0; port < inputs.size(); port++) {
                endsSeen.set(port, inputs.get(port).ended());
            }
            next = operator.step();
            if (next instanceof Step.Awaits awaits) {
                var unused = awaits.event().whenComplete((result, failure) -> wakeUp.run());
            }
        }
        boolean done = next == Step.DONE && undelivered.isEmpty();
        if (done || (endsWhenUnwanted && feedsNobody())) {
            foundFields = node.findsFields() ? List.copyOf(operator.foundFields()) : null;
            losses().nullsWarning().ifPresent(warning -> log(Level.WARNING, warning));
            end(done ? Run.NodeState.DONE : Run.NodeState.STOPPED);
            for (Channel output : outputs) {
                output.close();
            }
        }
    }

    /** Those of the tasks that lost anything, by the node's id. */
    static Map<String, Losses> lossesOf(Collection<Task> tasks) {
        Map<String, Losses> losses = new TreeMap<>();
        tasks.forEach(task -> losses.put(task.id(), task.losses().total()));
        losses.values()
                .removeIf(lost -> lost.skippedRows() == 0
                        && lost.nullsAsText() == 0
                        && lost.unconnected().isEmpty());
        return losses;
    }

    /** The names that those of the tasks which have ended {@linkplain Binding#findsFields found}, by the node's id. */
    static Map<String, List<String>> fieldsFoundBy(Collection<Task> tasks) {
        Map<String, List<String>> found = new HashMap<>();
        tasks.forEach(task -> Optional.ofNullable(task.foundFields).ifPresent(names -> found.put(task.id(), names)));
        return found;
    }

    /** Closes an operator that has not ended by itself. */
    void abort() {
        RunFailure failure = services.failure();
        try {
            end(failure != null && failure.node().equals(id()) ? Run.NodeState.FAILED : Run.NodeState.STOPPED);
        } catch (IOException | RuntimeException e) {
            services.fail(RunFailure.of(id(), e));
        }
    }

    private synchronized void end(Run.NodeState how) throws IOException {
        if (state != Run.NodeState.RUNNING) {
            return;
        }
        Operator ending = operator;
        operator = null;
        unstarted.clear();
        inputs.forEach(Channel::abandon);
        try {
            if (ending != null) {
                try {
                    report = ending.report();
                } finally {
                    ending.close();
                }
            }
        } finally {
            state = how;
            releaseMemory();
        }
    }

    private boolean isHeldBack() {
        for (Channel output : outputs) {
            if (output.isFull()) {
                return true;
            }
        }
        return false;
    }

    private boolean hasDelivery() {
        Fork<?> first = undelivered.peek();
        return first != null && first.isDone();
    }

    /**
     * Whether what the last step asked for has happened. A task with many undelivered forks gets no step, which bounds
     * its memory.
     */
    private boolean isDue() {
        if (next == Step.DONE || undelivered.size() >= 2 * parallelism()) {
            return false;
        }
        if (next instanceof Step.Needs needs) {
            Channel input = inputs.get(needs.input());
            return input.hasBatch() || input.ended();
        }
        if (next instanceof Step.Awaits awaits) {
            return awaits.event().isDone();
        }
        if (next == Step.ANY_INPUT) {
            for (int port = endsSeen.nextClearBit(0); port < inputs.size(); port = endsSeen.nextClearBit(port + 1)) {
                if (inputs.get(port).hasBatch() || inputs.get(port).ended()) {
                    return true;
                }
            }
            return endsSeen.cardinality() == inputs.size();
        }
        return next == Step.AGAIN || undelivered.isEmpty();
    }

    @Override
    public Feed input(int port) {
        return inputs.get(port);
    }

    @Override
    public void emit(int port, Batch batch) {
        Outlet outlet = outlets.get(port);
        if (outlet == null) {
            losses().unconnected(port, batch.size());
        }
        if (batch.size() == 0 || !takesRows(port)) {
            return;
        }
        Batch sent = outlet == null ? batch : outlet.conversion.apply(batch);
        if (watcher != null) {
            watcher.sent(new PortRef(id(), port), sent);
        }
        if (outlet != null) {
            outlet.channel.offer(sent);
        }
    }

    @Override
    public boolean takesRows(int output) {
        return isConnected(output) || (watcher != null && node.emittingPorts().contains(output));
    }

    @Override
    public @Nullable CodeWatch codeWatch() {
        return watcher == null ? null : watcher.codeWatch();
    }

    @Override
    public boolean isConnected(int output) {
        return outlets.containsKey(output);
    }

    @Override
    public boolean isWanted(int output, int field) {
        Outlet outlet = outlets.get(output);
        return watcher != null || (outlet != null && outlet.wanted.test(field));
    }

    @Override
    public <T> void fork(Work<T> work, Delivery<T> delivery) {
        Fork<T> fork = new Fork<>(work, delivery);
        undelivered.add(fork);
        unstarted.add(fork);
    }

    @Override
    public boolean hasForks() {
        return !undelivered.isEmpty();
    }

    /** Whether every output leads to a node that wants no more. */
    private boolean feedsNobody() {
        return Arrays.stream(outputs).allMatch(Channel::isUnwanted);
    }
}
