package dev.tenon.language.library;

import dev.tenon.language.machine.Machine;
import java.text.Collator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** JavaScript's string methods, where they differ from the functions. */
public final class TextMethods {
    private TextMethods() {}

    public static @Nullable String at(String text, int position) {
        String character = charAt(text, position < 0 ? text.length() + position : position);
        return character.isEmpty() ? null : character;
    }

    public static String charAt(String text, int position) {
        return position < 0 || position >= text.length() ? "" : text.substring(position, position + 1);
    }

    public static @Nullable Integer charCodeAt(String text, int position) {
        return position < 0 || position >= text.length() ? null : (int) text.charAt(position);
    }

    public static String concat(Machine machine, String text, List<String> more) {
        return text.concat(TextFunctions.concat(machine, more));
    }

    public static int localeCompare(String text, String other) {
        return Collator.getInstance(Locale.ROOT).compare(text, other);
    }

    public static String repeat(String text, int count) {
        return text.repeat(count);
    }

    public static String slice(String text, int from, int to) {
        int start = position(from, text.length());
        return text.substring(start, Math.max(start, position(to, text.length())));
    }

    public static boolean startsWith(String text, String part, int position) {
        return text.startsWith(part, Math.max(0, position));
    }

    public static String substr(String text, int from, int length) {
        return TextFunctions.substring(text, position(from, text.length()), Math.max(0, length));
    }

    public static String substring(String text, int from, int to) {
        return slice(text, Math.max(0, Math.min(from, to)), Math.max(0, Math.max(from, to)));
    }

    public static String trim(String text) {
        return trimEnd(trimStart(text));
    }

    public static String trimStart(String text) {
        int start = 0;
        while (start < text.length() && isSpace(text.charAt(start))) {
            start++;
        }
        return text.substring(start);
    }

    public static String trimEnd(String text) {
        int end = text.length();
        while (end > 0 && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(0, end);
    }

    /** A position within a size, where a negative one counts from the end. */
    static int position(int position, int size) {
        return position < 0 ? Math.max(0, size + position) : Math.min(position, size);
    }

    private static boolean isSpace(char c) {
        return c <= ' ' ? Character.isWhitespace(c) : c > 127 && (Character.isSpaceChar(c) || c == '\uFEFF');
    }
}
