package dev.tenon.builtin.db.sql;

import java.util.Locale;

/**
 * One piece of a statement.
 *
 * @param text as written; for a parameter, the name of its field, or empty for a plain {@code ?}
 * @param offset where it starts in the text
 */
record SqlToken(Kind kind, String text, int offset) {
    enum Kind {
        WORD,
        /** A text or a name in quotes. */
        QUOTED,
        SYMBOL,
        PARAMETER,
        /** Spaces or a comment. */
        BLANK,
        /** A comment that the database runs. */
        HIDDEN_CODE
    }

    /** A word in small letters, or a symbol, to compare with keywords. No other token equals any keyword. */
    String key() {
        return switch (kind) {
            case WORD -> text.toLowerCase(Locale.ROOT);
            case SYMBOL -> text;
            case PARAMETER -> "?";
            case QUOTED, BLANK, HIDDEN_CODE -> kind.name();
        };
    }

    /** As the database gets it. */
    String sql() {
        return kind == Kind.PARAMETER ? "?" : text;
    }

    boolean isName() {
        return kind == Kind.WORD || (kind == Kind.QUOTED && "\"`[".indexOf(text.charAt(0)) >= 0 && text.length() > 1);
    }

    /** A name without its quotes. */
    String name() {
        return kind == Kind.WORD
                ? text
                : text.substring(1, text.length() - 1)
                        .replace(text.substring(0, 1).repeat(2), text.substring(0, 1));
    }
}
