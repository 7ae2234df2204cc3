package dev.tenon.language.check;

import dev.tenon.language.Contract;
import dev.tenon.language.machine.OutputPlan;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Operation.ReadInput;
import dev.tenon.language.tree.Operation.WriteOutput;
import dev.tenon.language.tree.Routine;
import dev.tenon.language.tree.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Takes the plain field copies out of {@code transform}, so that they become gathers of whole columns. A copy qualifies
 * if every record that is sent on has passed it, and nothing else touches its field.
 */
public final class ColumnCopies {
    private final List<OutputPlan> plans = new ArrayList<>();
    /** By port and field, how often code names each output field. */
    private final Map<List<Integer>, Integer> uses = new HashMap<>();

    private final Set<Node> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    private OptionalInt fixedResult = OptionalInt.empty();

    /** Changes the unit. */
    public ColumnCopies(CheckResult checked, Contract contract) {
        checked.outputs().forEach(schema -> plans.add(new OutputPlan(schema, new BitSet(), new HashMap<>())));
        checked.unit().routines().forEach(routine -> routine.body().walk(this::count));
        Routine entry = checked.unit().entries().get("transform");
        if (contract.kind() != Contract.Kind.CALLS
                && entry != null
                && entry.body().operation() instanceof Operation.Run run) {
            hoist(run.routine());
        }
    }

    public List<OutputPlan> plans() {
        return plans;
    }

    /**
     * The constant that {@code transform} returns, if it does nothing but copy fields. No class need then be generated.
     */
    public OptionalInt fixedResult() {
        return fixedResult;
    }

    private void count(Node node) {
        if (node.operation() instanceof WriteOutput write) {
            use(write.port(), write.field());
        } else if (node.operation() instanceof Operation.ReadOutput read) {
            use(read.port(), read.field());
        } else if (node.operation() instanceof Operation.OutputRecord record) {
            IntStream.range(0, node.type().schema().size()).forEach(field -> use(record.port(), field));
        }
    }

    private void use(int port, int field) {
        uses.merge(List.of(port, field), 1, Integer::sum);
        plans.get(port).written().set(field);
    }

    private void hoist(Routine transform) {
        Node labeled = transform.body().operand(0);
        if (!(labeled.operation() instanceof Operation.Labeled)) {
            return;
        }
        Variable result = ((Operation.Load) transform.body().operand(1).operation()).variable();
        List<Node> steps = new ArrayList<>();
        flatten(labeled.operand(0), steps);
        Map<List<Integer>, List<Node>> writes = new HashMap<>();
        int count = 0;
        for (; count < steps.size() && !maySend(steps.get(count), result); count++) {
            Node step = steps.get(count);
            if (step.operation() instanceof WriteOutput write && step.operand(0).operation() instanceof ReadInput) {
                writes.computeIfAbsent(List.of(write.port(), write.field()), key -> new ArrayList<>())
                        .add(step);
            }
        }
        writes.forEach((field, copies) -> {
            if (copies.size() == uses.getOrDefault(field, 0)) {
                plans.get(field.get(0)).copies().put(field.get(1), (ReadInput)
                        copies.get(copies.size() - 1).operand(0).operation());
                taken.addAll(copies);
            }
        });
        if (count < steps.size()
                && taken.size() == count
                && steps.get(count).operation() instanceof Operation.Save
                && steps.get(count).operand(0).value() instanceof Long fixed) {
            fixedResult = OptionalInt.of(fixed.intValue());
        }
        transform.setBody(without(transform.body()));
    }

    private static void flatten(Node node, List<Node> steps) {
        if (node.operation() == Operation.Control.SEQUENCE) {
            node.operands().forEach(operand -> flatten(operand, steps));
        } else if (!(node.operation() instanceof Operation.Mark)) {
            steps.add(node);
        }
    }

    private static boolean maySend(Node node, Variable result) {
        if (node.operation() instanceof Operation.Save save && save.variable() == result) {
            return !(node.operand(0).value() instanceof Long port && port < 0);
        }
        return node.operands().stream().anyMatch(operand -> maySend(operand, result));
    }

    private Node without(Node node) {
        return taken.contains(node) ? Node.NOTHING : node.withOperands(this::without);
    }
}
