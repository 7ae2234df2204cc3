package dev.tenon.language.bytecode;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.TenonException;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.tree.Routine;
import dev.tenon.language.tree.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Makes the {@link Machine} for a unit. Its members are named by number, so no user text becomes a name. */
public final class ClassGenerator {
    static final String MACHINE = org.objectweb.asm.Type.getInternalName(Machine.class);
    private static final String NAME = "dev/tenon/language/Code";
    /** Well below what a class's constant pool can hold. */
    private static final int MOST_POOLED = 10_000;

    private final Map<Routine, String> names = new HashMap<>();
    private final List<Object> constants = new ArrayList<>();
    private final Set<Object> pooled = new HashSet<>();

    private ClassGenerator() {}

    /**
     * Generates the class, and returns a maker of its instances. {@link Machine#run} takes the position of an entry in
     * the unit.
     */
    public static Supplier<Machine> generate(Unit unit) {
        for (Routine routine : unit.routines()) {
            ScaledDecimals.apply(routine);
            MethodSplitter.apply(routine);
        }
        ClassGenerator generator = new ClassGenerator();
        Class<? extends Machine> type =
                new Loader().define(generator.write(unit)).asSubclass(Machine.class);
        Object[] constants = generator.constants.toArray();
        return () -> {
            try {
                Machine machine = type.getConstructor().newInstance();
                machine.constants = constants;
                return machine;
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("the generated class cannot be created", e);
            }
        };
    }

    private byte[] write(Unit unit) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String first, String second) {
                return "java/lang/Object"; // Every use casts.
            }
        };
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, NAME, null, MACHINE, null);
        GeneratorAdapter constructor = method(writer, Opcodes.ACC_PUBLIC, "<init>", "()V");
        constructor.loadThis();
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, MACHINE, "<init>", "()V", false);
        constructor.returnValue();
        constructor.endMethod();

        List<Routine> routines = unit.routines();
        routines.forEach(routine -> names.put(routine, "f" + names.size()));
        for (Routine routine : routines) {
            new MethodGenerator(
                            this,
                            method(writer, Opcodes.ACC_STATIC, requireNonNull(names.get(routine)), descriptor(routine)))
                    .write(routine);
        }

        GeneratorAdapter run = method(writer, Opcodes.ACC_PUBLIC, "run", "(I)J");
        int position = 0;
        for (Routine entry : unit.entries().values()) {
            Label other = new Label();
            run.loadArg(0);
            run.push(position++);
            run.ifICmp(GeneratorAdapter.NE, other);
            run.loadThis();
            call(run, entry);
            run.returnValue();
            run.mark(other);
        }
        run.throwException(
                org.objectweb.asm.Type.getType(IllegalArgumentException.class), "the code has no such function");
        run.endMethod();
        try {
            return writer.toByteArray();
        } catch (org.objectweb.asm.ClassTooLargeException e) {
            throw new TenonException("the code is too large for one node", e);
        }
    }

    void call(GeneratorAdapter code, Routine routine) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, NAME, names.get(routine), descriptor(routine), false);
    }

    /** Whether this long or text may stand in the class file itself. */
    boolean pools(Object value) {
        boolean suits = value instanceof Long || (value instanceof String text && text.length() < MOST_POOLED);
        if (suits && pooled.size() < MOST_POOLED) {
            pooled.add(value);
        }
        return suits && pooled.contains(value);
    }

    /** The value's position in {@link Machine#constants}. */
    int constant(Object value) {
        constants.add(value);
        return constants.size() - 1;
    }

    private static GeneratorAdapter method(ClassWriter writer, int access, String name, String descriptor) {
        return new GeneratorAdapter(writer.visitMethod(access, name, descriptor, null, null), access, name, descriptor);
    }

    private static String descriptor(Routine routine) {
        StringBuilder text = new StringBuilder("(L" + MACHINE + ";");
        routine.parameters().forEach(parameter -> text.append(MethodGenerator.held(parameter.type())));
        return text + ")" + MethodGenerator.held(routine.result());
    }

    /** Each generated class has its own loader, so that it can be garbage-collected with its program. */
    private static final class Loader extends ClassLoader {
        Loader() {
            super(Machine.class.getClassLoader());
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }
}
