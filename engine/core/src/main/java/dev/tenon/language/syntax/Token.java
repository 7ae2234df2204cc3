package dev.tenon.language.syntax;

import dev.tenon.language.Span;
import org.jspecify.annotations.Nullable;

/**
 * One word of code.
 *
 * @param text a string's decoded content, a port's name without its {@code $}, a fault's message, else as written
 * @param value a literal's value, or a regular expression's flags
 */
public record Token(Kind kind, String text, @Nullable Object value, int start, int end, boolean startsLine) {
    public enum Kind {
        NAME,
        PORT,
        LITERAL,
        STRING,
        REGEX,
        /** Template text that an expression follows. */
        TEMPLATE_PART,
        TEMPLATE_END,
        SYMBOL,
        COMMENT,
        INVALID,
        END
    }

    /** Whether this is that word or symbol. */
    public boolean is(String word) {
        return (kind == Kind.NAME || kind == Kind.SYMBOL) && text.equals(word);
    }

    public Span span() {
        return new Span(start, end);
    }
}
