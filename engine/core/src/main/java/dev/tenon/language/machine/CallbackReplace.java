package dev.tenon.language.machine;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * A search and replace that is driven from outside: while {@link #asks} is true, the caller reads the match and calls
 * {@link #answer} with its replacement. The compiler inlines a replacement function into that loop.
 */
public final class CallbackReplace {
    private final Matcher matcher;
    private final boolean global;
    private final StringBuilder result = new StringBuilder();
    private final boolean absent;
    private boolean done;

    private CallbackReplace(Machine machine, @Nullable String text, Regex regex) {
        this.matcher = regex.matcher(machine, requireNonNullElse(text, ""));
        this.global = regex.global();
        this.absent = text == null;
        this.done = absent;
    }

    public static CallbackReplace of(Machine machine, @Nullable String text, @Nullable Regex regex) {
        return new CallbackReplace(machine, text, Containers.present(regex));
    }

    /** Moves to the next match, if there is one. */
    public boolean asks() {
        return !done && matcher.find();
    }

    public @Nullable String group(int number) {
        return number <= matcher.groupCount() ? matcher.group(number) : null;
    }

    public void answer(@Nullable String replacement) {
        matcher.appendReplacement(result, Matcher.quoteReplacement(String.valueOf(replacement)));
        done = !global;
    }

    public @Nullable String result() {
        return absent ? null : matcher.appendTail(result).toString();
    }
}
