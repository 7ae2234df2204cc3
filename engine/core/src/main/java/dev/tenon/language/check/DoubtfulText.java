package dev.tenon.language.check;

import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.language.Side;
import dev.tenon.language.Span;
import dev.tenon.language.machine.Row;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Routine;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows text that inference has doubts about, such as numbers with {@code NA} among them, from its input field
 * through variables, choices and functions. Code may copy, join and test such text, but not order or add it.
 */
final class DoubtfulText {
    /** Calls whose result is one of their operands, at most trimmed. */
    private static final Set<String> PASSING = Set.of("orObject", "requiredObject", "trim");

    private final CheckContext context;

    /** The doubtful field that a variable was given at some point. */
    private final Map<Variable, Field> held = new HashMap<>();

    private final boolean anyInput;

    DoubtfulText(CheckContext context) {
        this.context = context;
        this.anyInput = context.environment.inputs().stream()
                .flatMap(input -> input.fields().stream())
                .anyMatch(DoubtfulText::isDoubtfulText);
    }

    /** The doubtful field whose text this value may be; null if there is none. */
    @Nullable
    Field origin(Node value) {
        return anyInput && value.type().is(Type.Kind.STRING) ? trace(value, new HashSet<>()) : null;
    }

    /** By position, for those of the values that have one. */
    Map<Integer, Field> origins(List<Node> values) {
        Map<Integer, Field> origins = new TreeMap<>();
        for (int i = 0; i < values.size(); i++) {
            Field origin = origin(values.get(i));
            if (origin != null) {
                origins.put(i, origin);
            }
        }
        return origins;
    }

    void noteSaved(Variable variable, @Nullable Field origin) {
        if (origin != null) {
            held.put(variable, origin);
        }
    }

    boolean holdsInstants(Node value) {
        Field origin = origin(value);
        return origin != null && Doubt.holdsInstants(origin);
    }

    /** Why the value can be neither ordered nor added; empty if it can. */
    Optional<String> againstOrder(Node value) {
        return Optional.ofNullable(origin(value)).flatMap(Doubt::againstOrder);
    }

    /** @param use the operator or function that is about to order the values, or to compute with them */
    void requireNone(String use, List<Node> values, Span span) {
        for (Node value : values) {
            againstOrder(value).ifPresent(reason -> {
                throw new Fault(span, Doubt.refusal(use, reason));
            });
        }
    }

    private @Nullable Field trace(Node value, Set<Routine> entered) {
        Operation operation = value.operation();
        if (operation instanceof Operation.ReadInput read) {
            return doubtful(context.ports.schema(Side.INPUT, read.port()).field(read.field()));
        }
        if (operation instanceof Operation.ReadOutput read) {
            return doubtful(context.ports.schema(Side.OUTPUT, read.port()).field(read.field()));
        }
        if (operation instanceof Operation.Load load) {
            return held.get(load.variable());
        }
        if (operation instanceof Operation.Run run) {
            return entered.add(run.routine()) ? trace(run.routine().body(), entered) : null;
        }
        List<Node> operands = value.operands();
        if (value.invokes(Row.class, "getObject")
                && operands.get(0).type().is(Type.Kind.RECORD)
                && operands.get(1).value() instanceof Integer field) {
            return doubtful(operands.get(0).type().schema().field(field));
        }
        if (operation == Operation.Control.SEQUENCE && !operands.isEmpty()) {
            // The checker saves operands in temporary variables. No assignment in the code has recorded those, so it is
            // done here.
            for (Node step : operands) {
                if (step.operation() instanceof Operation.Save save) {
                    noteSaved(save.variable(), origin(step.operand(0)));
                }
            }
            return trace(operands.get(operands.size() - 1), entered);
        }
        boolean passes = operation == Operation.Control.CHOICE
                || (operation instanceof Operation.Invoke call
                        && PASSING.contains(call.method().getName()));
        return !passes
                ? null
                : operands.stream()
                        .filter(operand -> operand.type().is(Type.Kind.STRING))
                        .map(operand -> trace(operand, entered))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }

    private static @Nullable Field doubtful(Field field) {
        return isDoubtfulText(field) ? field : null;
    }

    private static boolean isDoubtfulText(Field field) {
        return field.type() == FieldType.STRING && Doubt.of(field).isPresent();
    }
}
