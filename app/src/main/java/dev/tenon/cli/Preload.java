package dev.tenon.cli;

import dev.tenon.component.Component;
import java.util.ServiceLoader;
import java.util.UUID;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Loads on a second core what every run will soon need, while the first core reads and checks the graph. */
final class Preload {
    private Preload() {}

    static void start() {
        Thread thread = new Thread(Preload::load, "tenon-preload");
        thread.setDaemon(true);
        thread.start();
    }

    private static void load() {
        // Finding the components opens every jar.
        var unused = ServiceLoader.load(Component.class, Preload.class.getClassLoader()).stream()
                .count();
        // Staged files get random names, and the first of these starts the security providers.
        var unusedName = UUID.randomUUID();
        // ASM's bytecode is too old for a class-data archive, so it is read and verified at every start.
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(Opcodes.V17, 0, "Empty", null, "java/lang/Object", null);
        GeneratorAdapter method =
                new GeneratorAdapter(Opcodes.ACC_STATIC, new Method("run", "()V"), null, null, writer);
        method.returnValue();
        method.endMethod();
    }
}
