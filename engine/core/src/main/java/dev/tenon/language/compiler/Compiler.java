package dev.tenon.language.compiler;

import dev.tenon.language.Diagnostic;
import dev.tenon.language.Environment;
import dev.tenon.language.Program;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Turns code in any spelling into a {@link Program}. */
@SuppressWarnings("JavaLangClash") // The JDK's class of this name does nothing, and is gone since Java 21.
public final class Compiler {
    private static final long STACK_BYTES = 128L << 20;

    private Compiler() {}

    /** Runs none of the code and never throws on bad code: every fault becomes a {@link Diagnostic}. */
    public static Program compile(String code, Environment environment) {
        return onDeepStack(() -> new CheckedProgram(code, environment));
    }

    /** The compiler recurses as deeply as code may nest, which the caller's stack need not allow. */
    public static <T> T onDeepStack(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(
                            work, task -> new Thread(null, task, "tenon-compiler", STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException fault ? fault : e;
        }
    }
}
