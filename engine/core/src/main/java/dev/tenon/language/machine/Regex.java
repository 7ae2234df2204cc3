package dev.tenon.language.machine;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A regular expression literal.
 *
 * @param global its flag {@code g}
 * @param tame whether it is sure to finish quickly on a short text, so that matching need not check for cancelling
 */
public record Regex(Pattern pattern, boolean global, boolean tame) {
    private static final int SHORT_TEXT = 1000;

    /** Throws {@link TenonException} if the pattern or a flag is not valid. */
    public static Regex of(String pattern, String flags) {
        int options = 0;
        for (int i = 0; i < flags.length(); i++) {
            options |= switch (flags.charAt(i)) {
                case 'i' -> Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
                case 'm' -> Pattern.MULTILINE;
                case 's' -> Pattern.DOTALL;
                case 'g', 'u' -> 0;
                default -> throw new TenonException("the flag " + flags.charAt(i) + " is not supported");
            };
        }
        boolean tame = pattern.chars().filter(c -> "(*+?{".indexOf(c) >= 0).count() <= 1;
        return new Regex(compile(javaSyntax(pattern), options), flags.contains("g"), tame);
    }

    public Matcher matcher(Machine machine, String text) {
        return pattern.matcher(tame && text.length() <= SHORT_TEXT ? text : machine.polled(text));
    }

    static Pattern compile(String pattern, int options) {
        try {
            return Pattern.compile(pattern, options);
        } catch (PatternSyntaxException e) {
            throw new TenonException(
                    Values.quoted(pattern) + " is not a valid regular expression: " + e.getDescription(), e);
        }
    }

    /** Mends what Java reads differently: brackets within a class, and the spaces that JavaScript counts. */
    private static String javaSyntax(String pattern) {
        StringBuilder text = new StringBuilder();
        boolean inClass = false;
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == '\\' && i + 1 < pattern.length()) {
                char escape = pattern.charAt(++i);
                text.append(escape == 's' ? "[\\s\\h]" : escape == 'S' ? "[^\\s\\h]" : "\\" + escape);
            } else {
                text.append(inClass && (c == '[' || c == '&') ? "\\" : "").append(c);
                inClass = c == '[' || (inClass && c != ']');
            }
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return "/" + pattern + "/";
    }
}
