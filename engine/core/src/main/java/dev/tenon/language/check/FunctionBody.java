package dev.tenon.language.check;

import dev.tenon.language.Span;
import dev.tenon.language.tree.Variable;
import org.jspecify.annotations.Nullable;

/**
 * The function whose statements are being checked.
 *
 * @param key tells its variables from those of the same function with other argument types; empty outside functions
 * @param result where a return statement puts its value, or null if the value is dropped
 * @param inlined whether it runs in the middle of an expression
 */
record FunctionBody(
        String key,
        Object exit,
        @Nullable Variable result,
        FunctionBody.Returns returns,
        boolean inlined,
        @Nullable Object breakLabel,
        @Nullable Object continueLabel) {
    enum Returns {
        DECLARED,
        INFERRED,
        INTEGER,
        /** A port or a list of ports. */
        PORTS,
        /** Whatever may stand as a condition. */
        TRUTH,
        IGNORED
    }

    static FunctionBody topLevel() {
        return new FunctionBody("", new Object(), null, Returns.IGNORED, false, null, null);
    }

    boolean isTopLevel() {
        return key.isEmpty();
    }

    FunctionBody withJumps(Object onBreak, @Nullable Object onContinue) {
        return new FunctionBody(key, exit, result, returns, inlined, onBreak, onContinue);
    }

    String keyAt(Span span) {
        return key + "@" + span.start();
    }
}
