package dev.tenon.language.bytecode;

import dev.tenon.language.machine.Frame;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Operation.Control;
import dev.tenon.language.tree.Routine;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts a long routine into several that share a {@link Frame}. The JVM refuses a method past 64 KB, and never optimises
 * one past 8,000 bytes.
 */
final class MethodSplitter {
    private static final int MOST_NODES = 900;

    private final Variable frameVariable = new Variable(Type.OBJECT);
    private final Node frame = Node.load(frameVariable);
    private final Map<Variable, Integer> positions = new HashMap<>();
    private final Map<Object, Integer> labelNumbers = new HashMap<>();

    private MethodSplitter() {}

    static void apply(Routine routine) {
        if (size(routine.body()) <= MOST_NODES) {
            return;
        }
        MethodSplitter splitter = new MethodSplitter();
        List<Node> steps = new ArrayList<>();
        for (Variable parameter : routine.parameters()) {
            steps.add(splitter.set(parameter, Node.load(parameter)));
        }
        Node body = splitter.split(splitter.framed(routine.body()));
        Node created = Node.invoke(Type.OBJECT, Frame.class, "of", Node.integer(splitter.positions.size()));
        steps.add(0, Node.save(splitter.frameVariable, created));
        routine.setBody(Node.after(steps, body));
    }

    /** The node with its local variables moved into the {@link Frame}. */
    private Node framed(Node original) {
        Node node = original.withOperands(this::framed);
        if (node.operation() instanceof Operation.Load load && !load.variable().isGlobal()) {
            return Node.invoke(
                    node.type(),
                    Frame.class,
                    node.type().isLong() ? "getLong" : "getObject",
                    frame,
                    position(load.variable()));
        }
        if (node.operation() instanceof Operation.Save save && !save.variable().isGlobal()) {
            return set(save.variable(), node.operand(0));
        }
        if (node.operation() instanceof Operation.Attempt attempt) {
            // The JVM's handler stores the message in a real local variable, so the method that catches must copy it to
            // the frame.
            Node handler = Node.sequence(
                    set(attempt.message(), Node.load(attempt.message())), outlined(split(node.operand(1))));
            return Node.of(attempt, node.type(), outlined(split(node.operand(0))), handler);
        }
        return node;
    }

    private Node set(Variable variable, Node value) {
        return Node.invoke(
                Type.VOID,
                Frame.class,
                variable.type().isLong() ? "setLong" : "setObject",
                frame,
                position(variable),
                value);
    }

    private Node position(Variable variable) {
        return Node.integer(positions.computeIfAbsent(variable, key -> positions.size()));
    }

    private Node split(Node original) {
        if (original.operation() instanceof Operation.Attempt) {
            return original;
        }
        Node node = original.withOperands(this::split);
        while (node.operation() == Control.SEQUENCE && size(node) > MOST_NODES) {
            node = chunked(node);
        }
        return size(node) <= MOST_NODES
                ? node
                : node.withOperands(operand -> size(operand) > 3 ? outlined(operand) : operand);
    }

    /** The sequence as a shorter one of calls, each of which runs some neighbouring steps. */
    private Node chunked(Node sequence) {
        List<Node> calls = new ArrayList<>();
        List<Node> chunk = new ArrayList<>();
        int held = 0;
        int seen = 0;
        for (Node step : sequence.operands()) {
            int size = size(step);
            // The step that gives the sequence's value gets a method of its own, since a method that may jump out early
            // has no value to return.
            boolean givesValue =
                    ++seen == sequence.operands().size() && !step.type().is(Type.Kind.VOID);
            if (!chunk.isEmpty() && (held + size > MOST_NODES || givesValue)) {
                calls.add(outlined(Node.sequence(chunk).discarded()));
                chunk.clear();
                held = 0;
            }
            chunk.add(step);
            held += size;
        }
        calls.add(outlined(Node.sequence(chunk)));

        return new Node(Control.SEQUENCE, sequence.type(), calls);
    }

    /**
     * Moves the node into a method of its own, and returns the call. A jump cannot cross methods, so the new method
     * notes the label in the frame and returns, and the caller then makes the jump.
     */
    private Node outlined(Node node) {
        Set<Object> outer = new HashSet<>();
        Set<Object> inner = new HashSet<>();
        node.walk(each -> {
            if (each.operation() instanceof Operation.Labeled labeled) {
                inner.add(labeled.label());
            } else if (each.operation() instanceof Operation.Leave leave && !inner.contains(leave.label())) {
                outer.add(leave.label());
            }
        });
        Object exit = new Object();
        Node body = outer.isEmpty() ? node : Node.labeled(exit, jumping(node, outer, exit));
        List<Node> steps = new ArrayList<>(List.of(Node.run(Routine.of(List.of(frameVariable), body), List.of(frame))));
        for (Object label : outer) {
            steps.add(Node.choice(
                    Node.invoke(Type.BOOLEAN, Frame.class, "takeJump", frame, number(label)),
                    Node.leave(label),
                    Node.NOTHING));
        }
        return Node.sequence(steps);
    }

    private Node jumping(Node node, Set<Object> outer, Object exit) {
        if (node.operation() instanceof Operation.Leave leave && outer.contains(leave.label())) {
            return Node.sequence(
                    Node.invoke(Type.VOID, Frame.class, "jump", frame, number(leave.label())), Node.leave(exit));
        }
        return node.withOperands(operand -> jumping(operand, outer, exit));
    }

    private Node number(Object label) {
        return Node.integer(labelNumbers.computeIfAbsent(label, key -> labelNumbers.size() + 1));
    }

    private static int size(Node node) {
        int size = 1;
        for (Node operand : node.operands()) {
            size += size(operand);
        }
        return size;
    }
}
