package dev.tenon.designer.ui;

import dev.tenon.component.Declaration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The texts by which the palette and the finder find one thing.
 *
 * @param words other names for it, such as {@code vlookup}
 * @param detail what is shown beside the title
 * @param description any further text, which counts least
 */
public record SearchText(String title, List<String> words, String detail, String description) {
    /** How well a query fits, from the best down. */
    public enum Fit {
        STARTS_TITLE,
        IS_WORD,
        IN_TITLE,
        IN_WORDS,
        IN_DETAIL,
        IN_DESCRIPTION,
        NONE
    }

    public static SearchText of(Declaration declaration) {
        return new SearchText(
                declaration.title(),
                declaration.words(),
                declaration.group().name().toLowerCase(Locale.ROOT),
                declaration.type() + " "
                        + String.join(" ", declaration.aliases().keySet()) + " " + declaration.help());
    }

    public Fit fit(String typed) {
        String query = typed.strip();
        if (title.regionMatches(true, 0, query, 0, query.length())) {
            return Fit.STARTS_TITLE;
        }
        if (words.stream().anyMatch(query::equalsIgnoreCase)) {
            return Fit.IS_WORD;
        }
        if (matches(query, title)) {
            return Fit.IN_TITLE;
        }
        String names = title + " " + String.join(" ", words);
        if (matches(query, names)) {
            return Fit.IN_WORDS;
        }
        if (matches(query, names + " " + detail)) {
            return Fit.IN_DETAIL;
        }
        return matches(query, names + " " + detail + " " + description) ? Fit.IN_DESCRIPTION : Fit.NONE;
    }

    /** Whether every word of the query occurs in the text. */
    public static boolean matches(String query, String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return Arrays.stream(query.toLowerCase(Locale.ROOT).split("\\s+")).allMatch(lower::contains);
    }
}
