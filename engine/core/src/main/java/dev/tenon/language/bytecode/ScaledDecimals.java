package dev.tenon.language.bytecode;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import dev.tenon.language.machine.Arithmetic;
import dev.tenon.language.machine.Comparisons;
import dev.tenon.language.machine.DecimalMath;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.machine.Rounding;
import dev.tenon.language.machine.ScaledMath;
import dev.tenon.language.machine.Texts;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Operation.Control;
import dev.tenon.language.tree.Routine;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Variable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Speeds up decimal arithmetic whose scales are known. Each such expression is compiled twice: a fast form on unscaled
 * longs through {@link ScaledMath}, and the original on {@code BigDecimal}. The fast form runs first. If a value needs
 * more than 18 digits the original runs instead, which is safe because the expression has no side effects.
 */
final class ScaledDecimals {
    private static final Set<Class<?>> PURE =
            Set.of(Arithmetic.class, DecimalMath.class, Comparisons.class, Texts.class);
    /** The largest expression that is compiled twice. */
    private static final int MOST_NODES = 200;

    private final Routine routine;
    /**
     * For each local decimal variable, a long variable with its unscaled value. The decimal variable itself is valid
     * only while that long is {@link ScaledMath#TOO_LONG}.
     */
    private final Map<Variable, Variable> twins = new HashMap<>();

    private ScaledDecimals(Routine routine) {
        this.routine = routine;
    }

    static void apply(Routine routine) {
        routine.setBody(new ScaledDecimals(routine).rewrite(routine.body()));
    }

    private Node rewrite(Node node) {
        Node fast = null;
        if (node.operation() instanceof Operation.Save save && twin(save.variable()) != null) {
            return save(save.variable(), node.operand(0));
        } else if (node.invokes(DecimalMath.class, "unscaled")) {
            fast = store(node);
        } else if (node.invokes(DecimalMath.class, "fitted") && isRepeatable(node)) {
            fast = storeWide(node);
        } else if (node.invokes(Comparisons.class, "orderObjects") || node.invokes(Comparisons.class, "equalObjects")) {
            fast = comparison(node);
        } else if (node.invokes(Comparisons.class, "isNullObject") && isRepeatable(node)) {
            Node value = scaled(node.operand(0));
            fast = value == null
                    ? null
                    : either(value, node, kept -> Node.invoke(Type.BOOLEAN, Comparisons.class, "isNullLong", kept));
        } else if (node.invokes(DecimalMath.class, "toLong")
                && node.operand(0).type().scale() == 0
                && isRepeatable(node)) {
            Node value = scaled(node.operand(0));
            fast = value == null ? null : either(value, node, kept -> kept);
        } else if (node.invokes(DecimalMath.class, "rounded") && isRepeatable(node)) {
            Node value = scaled(node);
            fast = value == null ? null : either(value, node, kept -> object(kept, node.type()));
        }
        return fast != null
                ? fast
                : node.operation() instanceof Operation.Load ? slow(node) : node.withOperands(this::rewrite);
    }

    /**
     * The original {@code BigDecimal} form of an expression. It reads each local decimal from its long twin if that
     * holds the value.
     */
    private Node slow(Node node) {
        Variable twin = node.operation() instanceof Operation.Load load ? twin(load.variable()) : null;
        return twin == null
                ? node.withOperands(this::slow)
                : Node.choice(fits(Node.load(twin)), object(Node.load(twin), node.type()), node);
    }

    private Node save(Variable variable, Node value) {
        Variable twin = requireNonNull(twin(variable));
        Node fast = isRepeatable(value) ? scaled(value, variable.type().scale()) : null;
        if (fast == null) {
            return Node.sequence(Node.save(variable, rewrite(value)), Node.save(twin, unscaled(Node.load(variable))));
        }
        List<Node> steps = new ArrayList<>();
        Node kept = fast.kept(steps);
        steps.add(Node.choice(fits(kept), Node.NOTHING, Node.save(variable, slow(value))));
        return Node.after(steps, Node.save(twin, kept));
    }

    private @Nullable Node store(Node node) {
        Field field = (Field) requireNonNull(node.operand(1).value());
        Node value = isRepeatable(node)
                ? rounded(
                        node.operand(0),
                        field.scale(),
                        Node.object(
                                Rounding.valueOf(String.valueOf(node.operand(2).value()))))
                : null;
        return value == null ? null : either(math("within", value, power(field.length())), node, kept -> kept);
    }

    /** As {@link #store}, for a field of more than 18 digits. Any short value of the field's own scale fits it. */
    private @Nullable Node storeWide(Node node) {
        Field field = (Field) requireNonNull(node.operand(1).value());
        Type type = node.operand(0).type();
        boolean fits = !field.storedAsLong() && (field.scale() == Field.ANY_SCALE || field.scale() == type.scale());
        Node value = scaled(node.operand(0));
        return value == null
                ? null
                : either(
                        value,
                        node,
                        kept -> fits
                                ? object(kept, type)
                                : Node.invoke(
                                        node.type(),
                                        DecimalMath.class,
                                        "fitted",
                                        object(kept, type),
                                        node.operand(1),
                                        node.operand(2)));
    }

    private @Nullable Node comparison(Node node) {
        int scale =
                Math.max(node.operand(0).type().scale(), node.operand(1).type().scale());
        Node left = isRepeatable(node) ? scaled(node.operand(0), scale) : null;
        Node right = left == null ? null : scaled(node.operand(1), scale);
        if (left == null || right == null) {
            return null;
        }
        List<Node> steps = new ArrayList<>();
        Node a = left.kept(steps);
        Node b = right.kept(steps);
        Node fast = node.operands().size() == 2
                ? Node.invoke(Type.BOOLEAN, Comparisons.class, "equalLongs", a, b)
                : Node.invoke(Type.BOOLEAN, Comparisons.class, "orderLongs", a, b, node.operand(2));
        return Node.after(steps, Node.choice(Node.choice(fits(a), fits(b), Node.bool(false)), fast, slow(node)));
    }

    private Node either(Node fast, Node original, UnaryOperator<Node> use) {
        List<Node> steps = new ArrayList<>();
        Node kept = fast.kept(steps);
        return Node.after(steps, Node.choice(fits(kept), use.apply(kept), slow(original)));
    }

    /** The unscaled value at a scale that may be below its own. A quotient is rounded in one step. */
    private @Nullable Node rounded(Node node, int scale, Node rounding) {
        if (node.invokes(DecimalMath.class, "divide")) {
            int divisorScale = Math.max(
                    node.operand(1).type().scale(), node.operand(0).type().scale() - scale);
            Node dividend = scaled(node.operand(0), scale + divisorScale);
            Node divisor = scaled(node.operand(1), divisorScale);
            return dividend == null || divisor == null ? null : math("divide", dividend, divisor, rounding);
        }
        int excess = node.type().scale() - scale;
        Node value = scaled(node, Math.max(scale, node.type().scale()));
        if (value == null || excess > Field.LONG_DIGITS) {
            return null;
        }
        return excess <= 0 ? value : math("divide", value, power(excess), rounding);
    }

    private @Nullable Node scaled(Node node, int scale) {
        Node value = scaled(node);
        int more = scale - node.type().scale();
        if (value == null || more < 0 || more >= Field.LONG_DIGITS) {
            return null;
        }
        return more == 0 ? value : math("multiply", value, power(more));
    }

    /** The unscaled value at the node's own scale, or null if there is no such form. */
    private @Nullable Node scaled(Node node) {
        int scale = node.type().scale();
        if (!node.type().is(Type.Kind.DECIMAL) || scale == Type.ANY) {
            return null;
        }
        if (node.isConstant()) {
            return Node.constant(
                    Type.LONG, node.value() instanceof BigDecimal value ? ScaledMath.ofDecimal(value, scale) : null);
        }
        if (node.operation() instanceof Operation.Load load) {
            Variable twin = twin(load.variable());
            return twin == null ? unscaled(node) : Node.load(twin);
        }
        if (node.invokes(DecimalMath.class, "ofUnscaled")) {
            return math("ofLong", rewrite(node.operand(0)));
        }
        if (node.invokes(DecimalMath.class, "rounded")) {
            return rounded(node.operand(0), scale, node.operand(2));
        }
        if (node.invokes(DecimalMath.class, "padded")
                || node.invokes(Arithmetic.class, "requiredObject")
                || (node.operation() == Control.SEQUENCE && node.operands().size() == 1)) {
            Node value = scaled(node.operand(0), scale);
            return value != null && node.invokes(Arithmetic.class, "requiredObject")
                    ? Node.invoke(Type.LONG, Arithmetic.class, "requiredLong", value)
                    : value;
        }
        if (node.operation() == Control.CHOICE) {
            Node whenTrue = scaled(node.operand(1), scale);
            Node whenFalse = scaled(node.operand(2), scale);
            return whenTrue == null || whenFalse == null
                    ? null
                    : Node.choice(rewrite(node.operand(0)), whenTrue, whenFalse);
        }
        return node.operation() instanceof Operation.Invoke invoke
                        && node.operands().size() == 2
                ? binary(invoke.method().getName(), node)
                : null;
    }

    private @Nullable Node binary(String name, Node node) {
        boolean product = name.equals("multiply");
        if (!product && !name.equals("add") && !name.equals("subtract") && !name.equals("orObject")) {
            return null;
        }
        Node left = product
                ? scaled(node.operand(0))
                : scaled(node.operand(0), node.type().scale());
        Node right = product
                ? scaled(node.operand(1))
                : scaled(node.operand(1), node.type().scale());
        if (left == null || right == null) {
            return null;
        }
        return name.equals("orObject")
                ? Node.invoke(Type.LONG, Comparisons.class, "orLong", left, right)
                : math(name, left, right);
    }

    private @Nullable Variable twin(Variable variable) {
        if (variable.isGlobal()
                || variable.type().scale() == Type.ANY
                || routine.parameters().contains(variable)) {
            return null;
        }
        return twins.computeIfAbsent(variable, key -> new Variable(Type.LONG));
    }

    private static boolean isRepeatable(Node root) {
        List<Node> nodes = new ArrayList<>(List.of(root));
        for (int i = 0; i < nodes.size(); i++) {
            Operation operation = nodes.get(i).operation();
            boolean pure = operation instanceof Operation.Invoke invoke
                    ? PURE.contains(invoke.method().getDeclaringClass())
                            || nodes.get(i).invokes(Machine.class, "textEquals")
                            || nodes.get(i).invokes(Machine.class, "isNullInput")
                    : operation instanceof Control
                            || operation instanceof Operation.Constant
                            || operation instanceof Operation.Load
                            || operation instanceof Operation.ReadInput
                            || operation instanceof Operation.ReadOutput;
            if (!pure || nodes.size() > MOST_NODES) {
                return false;
            }
            nodes.addAll(nodes.get(i).operands());
        }
        return true;
    }

    private static Node object(Node unscaled, Type type) {
        return Node.invoke(type, DecimalMath.class, "ofUnscaled", unscaled, Node.integer(type.scale()));
    }

    private static Node unscaled(Node decimal) {
        return math("ofDecimal", decimal, Node.integer(decimal.type().scale()));
    }

    private static Node power(int exponent) {
        return Node.constant(Type.LONG, Decimals.powerOfTen(exponent));
    }

    private static Node fits(Node value) {
        return Node.invoke(Type.BOOLEAN, ScaledMath.class, "fits", value);
    }

    private static Node math(String name, Node... operands) {
        return Node.invoke(Type.LONG, ScaledMath.class, name, operands);
    }
}
