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
record Body(
        String key,
        Object exit,
        @Nullable Variable result,
        Body.Returns returns,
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

    static Body topLevel() {
        return new Body("", new Object(), null, Returns.IGNORED, false, null, null);
    }

    boolean isTopLevel() {
        return key.isEmpty();
    }

    Body withJumps(Object onBreak, @Nullable Object onContinue) {
        return new Body(key, exit, result, returns, inlined, onBreak, onContinue);
    }

    String keyAt(Span span) {
        return key + "@" + span.start();
    }
}
