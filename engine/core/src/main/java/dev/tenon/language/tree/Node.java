package dev.tenon.language.tree;

import static java.util.Objects.requireNonNull;

import dev.tenon.language.tree.Operation.Control;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One step of checked code. A statement is a node of type {@code void}. */
public record Node(Operation operation, Type type, List<Node> operands) {
    public static final Node NOTHING = of(Control.SEQUENCE, Type.VOID);
    public static final Node MACHINE = of(Control.MACHINE, Type.OBJECT);

    private static final ClassValue<Map<String, Method>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> owner) {
            Map<String, Method> byName = new HashMap<>();
            for (Method method : owner.getDeclaredMethods()) {
                if (Modifier.isPublic(method.getModifiers())) {
                    byName.put(method.getName(), method);
                }
            }
            return byName;
        }
    };

    public static Node of(Operation operation, Type type, Node... operands) {
        return new Node(operation, type, List.of(operands));
    }

    public static Node constant(Type type, @Nullable Object value) {
        return of(new Operation.Constant(value), type);
    }

    public static Node integer(int value) {
        return constant(Type.INTEGER, value);
    }

    public static Node bool(boolean value) {
        return constant(Type.BOOLEAN, value);
    }

    public static Node text(String value) {
        return constant(Type.STRING, value);
    }

    public static Node object(Object value) {
        return constant(Type.OBJECT, value);
    }

    public static Node load(Variable variable) {
        return of(new Operation.Load(variable), variable.type());
    }

    public static Node save(Variable variable, Node value) {
        return of(new Operation.Save(variable), Type.VOID, value);
    }

    /** Calls the one public method with this name; an instance method takes its receiver first. */
    public static Node invoke(Type type, Class<?> owner, String name, Node... operands) {
        return of(new Operation.Invoke(requireNonNull(METHODS.get(owner).get(name), name)), type, operands);
    }

    public static Node run(Routine routine, List<Node> arguments) {
        return new Node(new Operation.Run(routine), routine.result(), arguments);
    }

    public static Node sequence(Node... steps) {
        return sequence(List.of(steps));
    }

    public static Node sequence(List<Node> steps) {
        if (steps.size() <= 1) {
            return steps.isEmpty() ? NOTHING : steps.get(0);
        }
        return new Node(Control.SEQUENCE, steps.get(steps.size() - 1).type, List.copyOf(steps));
    }

    /** These steps, and then the value. */
    public static Node after(List<Node> steps, Node value) {
        List<Node> all = new ArrayList<>(steps);
        all.add(value);
        return sequence(all);
    }

    public static Node choice(Node condition, Node whenTrue, Node whenFalse) {
        return of(Control.CHOICE, whenTrue.type, condition, whenTrue, whenFalse);
    }

    public static Node labeled(Object label, Node body) {
        return of(new Operation.Labeled(label), Type.VOID, body.discarded());
    }

    public static Node leave(Object label) {
        return of(new Operation.Leave(label), Type.VOID);
    }

    public static Node mark(int offset) {
        return of(new Operation.Mark(offset), Type.VOID);
    }

    public Node discarded() {
        return type.is(Type.Kind.VOID) ? this : sequence(this, NOTHING);
    }

    /**
     * Evaluates this node once into a temporary variable, by a step that is added to {@code steps}, and returns a node
     * that reads the variable. That one can be used many times without repeating side effects.
     */
    public Node kept(List<Node> steps) {
        if (isConstant() || operation == Control.MACHINE) {
            return this;
        }
        Variable copy = new Variable(type);
        steps.add(save(copy, this));
        return load(copy);
    }

    /** The same value under a type that is held in the same way. */
    public Node as(Type other) {
        return type.equals(other) ? this : of(Control.SEQUENCE, other, this);
    }

    public Node operand(int index) {
        return operands.get(index);
    }

    public boolean isConstant() {
        return operation instanceof Operation.Constant;
    }

    /** The value of a constant; null for any other node. */
    public @Nullable Object value() {
        return operation instanceof Operation.Constant constant ? constant.value() : null;
    }

    public boolean invokes(Class<?> owner, String name) {
        return operation instanceof Operation.Invoke invoke
                && invoke.method().getDeclaringClass() == owner
                && invoke.method().getName().equals(name);
    }

    public Node withOperands(UnaryOperator<Node> change) {
        List<Node> changed = new ArrayList<>(operands.size());
        for (Node operand : operands) {
            changed.add(change.apply(operand));
        }
        return new Node(operation, type, changed);
    }

    /** Visits this node and all below it. */
    public void walk(Consumer<Node> visitor) {
        visitor.accept(this);
        for (Node operand : operands) {
            operand.walk(visitor);
        }
    }
}
