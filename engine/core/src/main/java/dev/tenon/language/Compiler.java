package dev.tenon.language;

/** Turns code in any spelling into a {@link Program}. */
@SuppressWarnings({"JavaLangClash", "DoNotCallSuggester"
}) // The JDK's class of this name does nothing, and is gone since Java 21.
public final class Compiler {
    private Compiler() {}

    /** Runs none of the code and never throws on bad code: every fault becomes a {@link Diagnostic}. */
    public static Program compile(String code, Environment environment) {
        throw new UnsupportedOperationException("the compiler is not written yet");
    }
}
