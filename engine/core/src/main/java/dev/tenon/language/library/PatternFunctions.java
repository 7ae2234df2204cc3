package dev.tenon.language.library;

import dev.tenon.language.machine.Machine;
import dev.tenon.language.machine.Regex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Searching, replacing and splitting. */
public final class PatternFunctions {
    private PatternFunctions() {}

    public static String chop(Machine machine, String text, String regex) {
        return replace(machine, text, regex, "");
    }

    public static boolean containsMatch(Machine machine, @Nullable String text, String regex) {
        return text != null && matcher(machine, text, regex).find();
    }

    public static boolean matches(Machine machine, @Nullable String text, String regex) {
        return text != null && matcher(machine, text, regex).matches();
    }

    public static List<@Nullable String> find(Machine machine, String text, String regex, int group) {
        return all(matcher(machine, text, regex), group);
    }

    public static @Nullable List<@Nullable String> matchGroups(Machine machine, String text, String regex) {
        Matcher matcher = matcher(machine, text, regex);
        return matcher.matches() ? groups(matcher) : null;
    }

    public static String replace(Machine machine, String text, String regex, String replacement) {
        return matcher(machine, text, regex).replaceAll(replacement);
    }

    public static List<String> split(Machine machine, @Nullable String text, String regex, int limit) {
        return text == null
                ? new ArrayList<>()
                : new ArrayList<>(Arrays.asList(machine.formats().pattern(regex).split(machine.polled(text), limit)));
    }

    public static Regex regex(String pattern, String flags) {
        return Regex.of(pattern, flags);
    }

    public static @Nullable List<@Nullable String> match(Machine machine, String text, Regex regex) {
        if (!regex.global()) {
            return exec(machine, regex, text);
        }
        List<@Nullable String> found = all(regex.matcher(machine, text), 0);
        return found.isEmpty() ? null : found;
    }

    public static @Nullable List<@Nullable String> exec(Machine machine, Regex regex, String text) {
        Matcher matcher = regex.matcher(machine, text);
        return matcher.find() ? groups(matcher) : null;
    }

    public static boolean test(Machine machine, Regex regex, @Nullable String text) {
        return text != null && regex.matcher(machine, text).find();
    }

    public static int search(Machine machine, String text, Regex regex) {
        Matcher matcher = regex.matcher(machine, text);
        return matcher.find() ? matcher.start() : -1;
    }

    public static String replaceFirst(String text, String part, String replacement) {
        return replacePart(text, part, replacement, false);
    }

    public static String replaceAll(String text, String part, String replacement) {
        return replacement.indexOf('$') < 0
                ? text.replace(part, replacement)
                : replacePart(text, part, replacement, true);
    }

    public static String replace(Machine machine, String text, Regex regex, String replacement) {
        Matcher matcher = regex.matcher(machine, text);
        if (!matcher.find()) {
            return text;
        }
        StringBuilder result = new StringBuilder();
        int copied = 0;
        do {
            Replacement.append(
                    result.append(text, copied, matcher.start()),
                    replacement,
                    text,
                    matcher.start(),
                    matcher.end(),
                    matcher);
            copied = matcher.end();
        } while (regex.global() && matcher.find());
        return result.append(text, copied, text.length()).toString();
    }

    public static String replaceEvery(Machine machine, String text, Regex regex, String replacement) {
        return replace(machine, text, new Regex(regex.pattern(), true, regex.tame()), replacement);
    }

    public static List<String> splitAt(String text, String separator, int most) {
        List<String> pieces = new ArrayList<>();
        if (separator.isEmpty()) {
            text.codePoints().forEach(code -> pieces.add(Character.toString(code)));
            return first(pieces, most);
        }
        int from = 0;
        for (int at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, from)) {
            pieces.add(text.substring(from, at));
            from = at + separator.length();
        }
        pieces.add(text.substring(from));
        return first(pieces, most);
    }

    public static List<@Nullable String> split(Machine machine, String text, Regex separator, int most) {
        List<@Nullable String> pieces = new ArrayList<>();
        Matcher matcher = separator.matcher(machine, text);
        int from = 0;
        while (matcher.find()) {
            if (matcher.end() > from && matcher.start() < text.length()) {
                pieces.add(text.substring(from, matcher.start()));
                pieces.addAll(groups(matcher).subList(1, matcher.groupCount() + 1));
                from = matcher.end();
            }
        }
        pieces.add(text.substring(from));
        return first(pieces, most);
    }

    private static String replacePart(String text, String part, String replacement, boolean every) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int at = text.indexOf(part); at >= 0; ) {
            Replacement.append(result.append(text, copied, at), replacement, text, at, at + part.length(), null);
            copied = at + part.length();
            at = every && at < text.length() ? text.indexOf(part, Math.max(copied, at + 1)) : -1;
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static <T extends @Nullable Object> List<T> first(List<T> list, int most) {
        return most < 0 || most >= list.size() ? list : new ArrayList<>(list.subList(0, most));
    }

    private static List<@Nullable String> all(Matcher matcher, int group) {
        List<@Nullable String> found = new ArrayList<>();
        while (matcher.find()) {
            found.add(matcher.group(group));
        }
        return found;
    }

    private static List<@Nullable String> groups(Matcher matcher) {
        List<@Nullable String> groups = new ArrayList<>();
        for (int i = 0; i <= matcher.groupCount(); i++) {
            groups.add(matcher.group(i));
        }
        return groups;
    }

    private static Matcher matcher(Machine machine, String text, String regex) {
        return machine.formats().pattern(regex).matcher(machine.polled(text));
    }
}
