package dev.tenon.language.library;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A replacement as JavaScript reads it: a backslash is plain, as is a dollar sign that names nothing. */
final class Replacement {
    private static final Pattern NAMED_GROUP = Pattern.compile("\\(\\?<[a-zA-Z]");

    private Replacement() {}

    /**
     * Appends what replaces the part of the text from {@code start} up to {@code end}.
     *
     * @param groups the match there; null if plain text was searched for
     */
    static void append(
            StringBuilder result, String replacement, String text, int start, int end, @Nullable Matcher groups) {
        int at = 0;
        for (int dollar = replacement.indexOf('$');
                dollar >= 0 && dollar + 1 < replacement.length();
                dollar = replacement.indexOf('$', at)) {
            result.append(replacement, at, dollar);
            at = dollar + 2;
            switch (replacement.charAt(dollar + 1)) {
                case '$' -> result.append('$');
                case '&' -> result.append(text, start, end);
                case '`' -> result.append(text, 0, start);
                case '\'' -> result.append(text, end, text.length());
                default -> {
                    at = groups == null ? -1 : appendGroup(result, replacement, dollar + 1, groups);
                    if (at < 0) {
                        result.append('$');
                        at = dollar + 1;
                    }
                }
            }
        }
        result.append(replacement, at, replacement.length());
    }

    /** Returns where the group's number or name ends, or -1 if none starts here. */
    private static int appendGroup(StringBuilder result, String replacement, int from, Matcher groups) {
        if (replacement.charAt(from) == '<') {
            int close = replacement.indexOf('>', from);
            String pattern = groups.pattern().pattern();
            if (close < 0 || !NAMED_GROUP.matcher(pattern).find()) {
                return -1;
            }
            String name = replacement.substring(from + 1, close);
            result.append(pattern.contains("(?<" + name + ">") ? requireNonNullElse(groups.group(name), "") : "");
            return close + 1;
        }
        int first = digit(replacement, from);
        int second = digit(replacement, from + 1);
        boolean both = first >= 0 && second >= 0 && 10 * first + second <= groups.groupCount();
        int number = both ? 10 * first + second : first;
        if (number < 1 || number > groups.groupCount()) {
            return -1;
        }
        result.append(requireNonNullElse(groups.group(number), ""));
        return from + (both ? 2 : 1);
    }

    private static int digit(String text, int at) {
        return at < text.length() ? "0123456789".indexOf(text.charAt(at)) : -1;
    }
}
