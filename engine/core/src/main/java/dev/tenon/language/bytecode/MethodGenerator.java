package dev.tenon.language.bytecode;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;
import static org.objectweb.asm.Type.getType;

import dev.tenon.language.machine.Boxes;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.machine.Row;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Operation.Control;
import dev.tenon.language.tree.Routine;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Variable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes one routine as a static method whose first parameter is the machine. */
final class MethodGenerator {
    private final ClassGenerator owner;
    private final GeneratorAdapter code;
    private final Map<Variable, Integer> parameters = new HashMap<>();
    private final Map<Variable, Integer> locals = new HashMap<>();
    private final Map<Object, Label> labels = new HashMap<>();

    MethodGenerator(ClassGenerator owner, GeneratorAdapter code) {
        this.owner = owner;
        this.code = code;
    }

    /** How the JVM holds a value of this type. */
    static org.objectweb.asm.Type held(Type type) {
        return type.isLong() ? LONG_TYPE : type.is(Type.Kind.VOID) ? VOID_TYPE : getType(Object.class);
    }

    void write(Routine routine) {
        routine.parameters().forEach(parameter -> parameters.put(parameter, parameters.size() + 1));
        routine.body().walk(node -> {
            if (node.operation() instanceof Operation.Load load) {
                declare(load.variable());
            } else if (node.operation() instanceof Operation.Save save) {
                declare(save.variable());
            }
        });
        emit(routine.body());
        code.returnValue();
        code.endMethod();
    }

    private void declare(Variable variable) {
        if (!variable.isGlobal() && !parameters.containsKey(variable) && !locals.containsKey(variable)) {
            locals.put(variable, code.newLocal(held(variable.type())));
            constant(variable.type(), null);
            store(variable);
        }
    }

    private void emit(Node node) {
        Operation operation = node.operation();
        if (operation instanceof Control control) {
            control(control, node);
        } else if (operation instanceof Operation.Constant constant) {
            constant(node.type(), constant.value());
        } else if (operation instanceof Operation.Invoke invoke) {
            result(invoke(invoke.method(), node.operands()), node.type());
        } else if (operation instanceof Operation.Load load) {
            load(load.variable());
        } else if (operation instanceof Operation.Save save) {
            save(save.variable(), node.operand(0));
        } else if (operation instanceof Operation.Run run) {
            code.loadArg(0);
            node.operands().forEach(this::emit);
            owner.call(code, run.routine());
        } else if (operation instanceof Operation.Labeled labeled) {
            Label end = new Label();
            labels.put(labeled.label(), end);
            emit(node.operand(0));
            code.mark(end);
        } else if (operation instanceof Operation.Leave leave) {
            code.goTo(labels.get(leave.label()));
        } else if (operation instanceof Operation.Attempt attempt) {
            attempt(attempt.message(), node);
        } else if (operation instanceof Operation.Mark mark) {
            code.loadArg(0);
            integer(mark.offset());
            code.visitFieldInsn(Opcodes.PUTFIELD, ClassGenerator.MACHINE, "offset", "I");
        } else {
            port(node);
        }
    }

    private void control(Control control, Node node) {
        switch (control) {
            case MACHINE -> code.loadArg(0);
            case SEQUENCE -> {
                for (int i = 0; i < node.operands().size(); i++) {
                    emit(node.operand(i));
                    if (i < node.operands().size() - 1) {
                        drop(held(node.operand(i).type()));
                    }
                }
            }
            case CHOICE -> {
                Label otherwise = new Label();
                Label end = new Label();
                test(node.operand(0), otherwise);
                emit(node.operand(1));
                code.goTo(end);
                code.mark(otherwise);
                emit(node.operand(2));
                code.mark(end);
            }
            case REPEAT -> {
                Label again = code.mark();
                emit(node.operand(0).discarded());
                code.goTo(again);
            }
        }
    }

    private void port(Node node) {
        boolean isLong = node.type().isLong();
        if (node.operation() instanceof Operation.ReadInput read) {
            String reader = isLong
                    ? "readLong"
                    : node.type().is(Type.Kind.STRING)
                            ? "readText"
                            : node.type().is(Type.Kind.BYTE) ? "readBytes" : "readDecimal";
            emit(Node.invoke(node.type(), Machine.class, reader, Node.MACHINE, Node.integer(read.slot())));
        } else if (node.operation() instanceof Operation.ReadOutput read) {
            emit(Node.invoke(
                    node.type(),
                    Row.class,
                    isLong ? "getLong" : "getObject",
                    record(read.port()),
                    Node.integer(read.field())));
        } else if (node.operation() instanceof Operation.WriteOutput write) {
            Node value = node.operand(0);
            emit(Node.invoke(
                    Type.VOID,
                    Row.class,
                    value.type().isLong() ? "setLong" : "setObject",
                    record(write.port()),
                    Node.integer(write.field()),
                    value));
        } else {
            arrayAndIndex("outputs", Row[].class, ((Operation.OutputRecord) node.operation()).port());
            code.visitInsn(Opcodes.AALOAD);
        }
    }

    private static Node record(int port) {
        return Node.of(new Operation.OutputRecord(port), Type.OBJECT);
    }

    private void test(Node condition, Label otherwise) {
        if (condition.operation() instanceof Operation.Invoke invoke
                && invoke.method().getReturnType() == boolean.class) {
            invoke(invoke.method(), condition.operands());
            code.ifZCmp(GeneratorAdapter.EQ, otherwise);
        } else {
            emit(condition);
            code.push(1L);
            code.ifCmp(LONG_TYPE, GeneratorAdapter.NE, otherwise);
        }
    }

    private void attempt(Variable message, Node node) {
        Label end = new Label();
        Label start = code.mark();
        code.visitInsn(Opcodes.NOP); // The range must not be empty.
        emit(node.operand(0));
        Label stop = code.mark();
        code.goTo(end);
        // Registered after the body, so that inner handlers come first.
        code.catchException(start, stop, getType(RuntimeException.class));
        code.loadArg(0);
        code.swap();
        code.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL,
                ClassGenerator.MACHINE,
                "caught",
                "(Ljava/lang/RuntimeException;)Ljava/lang/String;",
                false);
        if (locals.containsKey(message)) {
            store(message);
        } else {
            code.pop();
        }
        emit(node.operand(1));
        code.mark(end);
    }

    private Class<?> invoke(Method method, List<Node> operands) {
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        Class<?>[] wanted = method.getParameterTypes();
        for (int i = 0; i < operands.size(); i++) {
            argument(operands.get(i), isStatic ? wanted[i] : i == 0 ? method.getDeclaringClass() : wanted[i - 1]);
        }
        code.visitMethodInsn(
                isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL,
                getType(method.getDeclaringClass()).getInternalName(),
                method.getName(),
                org.objectweb.asm.Type.getMethodDescriptor(method),
                false);
        return method.getReturnType();
    }

    private void argument(Node node, Class<?> wanted) {
        if (wanted == int.class && node.value() instanceof Integer value) {
            integer(value);
            return;
        }
        emit(node);
        if (wanted == int.class || wanted == boolean.class) {
            code.visitInsn(Opcodes.L2I);
        } else if (wanted == double.class) {
            callStatic(Double.class, "longBitsToDouble", "(J)D");
        } else if (wanted != long.class) {
            if (node.type().isLong()) {
                String kind = node.type().toString();
                callStatic(
                        Boxes.class,
                        "box" + Character.toUpperCase(kind.charAt(0)) + kind.substring(1),
                        "(J)Ljava/lang/Object;");
            }
            if (node.operation() != Control.MACHINE) {
                code.checkCast(getType(wanted));
            }
        }
    }

    private void result(Class<?> given, Type type) {
        if (type.is(Type.Kind.VOID)) {
            drop(getType(given));
        } else if (given == int.class || given == boolean.class) {
            code.visitInsn(Opcodes.I2L);
        } else if (given == double.class) {
            callStatic(Double.class, "doubleToLongBits", "(D)J");
        } else if (given != long.class && type.isLong()) {
            callStatic(Boxes.class, "unbox", "(Ljava/lang/Object;)J");
        }
    }

    private void constant(Type type, @Nullable Object value) {
        Object held = type.isLong() ? (Object) Boxes.unbox(value) : value;
        if (held == null) {
            code.visitInsn(Opcodes.ACONST_NULL);
        } else if (!owner.pools(held)) {
            arrayAndIndex("constants", Object[].class, owner.constant(held));
            code.visitInsn(Opcodes.AALOAD);
            if (type.isLong()) {
                code.unbox(LONG_TYPE);
            }
        } else if (held instanceof Long whole) {
            code.push(whole.longValue());
        } else {
            code.push((String) held);
        }
    }

    /**
     * Pushes an int. A large one is assembled from two halves, since loading it would use up an entry of the class's
     * limited constant pool.
     */
    private void integer(int value) {
        if (value == (short) value) {
            code.push(value);
            return;
        }
        code.push(value >> 16);
        code.push(16);
        code.visitInsn(Opcodes.ISHL);
        code.push((short) value);
        code.visitInsn(Opcodes.I2C);
        code.visitInsn(Opcodes.IOR);
    }

    private void load(Variable variable) {
        Integer parameter = parameters.get(variable);
        if (variable.isGlobal()) {
            global(variable);
            code.arrayLoad(held(variable.type()));
        } else if (parameter != null) {
            code.loadArg(parameter);
        } else {
            code.loadLocal(requireNonNull(locals.get(variable)));
        }
    }

    private void save(Variable variable, Node value) {
        if (variable.isGlobal()) {
            global(variable);
            emit(value);
            code.arrayStore(held(variable.type()));
        } else {
            emit(value);
            store(variable);
        }
    }

    private void store(Variable variable) {
        Integer parameter = parameters.get(variable);
        if (parameter != null) {
            code.storeArg(parameter);
        } else {
            code.storeLocal(requireNonNull(locals.get(variable)));
        }
    }

    private void global(Variable variable) {
        boolean isLong = variable.type().isLong();
        arrayAndIndex(
                isLong ? "globalLongs" : "globalObjects", isLong ? long[].class : Object[].class, variable.position());
    }

    private void arrayAndIndex(String field, Class<?> type, int index) {
        code.loadArg(0);
        code.getField(getType(Machine.class), field, getType(type));
        integer(index);
    }

    private void callStatic(Class<?> type, String name, String descriptor) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, getType(type).getInternalName(), name, descriptor, false);
    }

    private void drop(org.objectweb.asm.Type type) {
        if (type.getSize() > 0) {
            code.visitInsn(type.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
        }
    }
}
