package dev.tenon.graph;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the passwords that a setting can hold. A {@code ${NAME}} reference is not a password. */
public final class Passwords {
    private static final Pattern NAME =
            Pattern.compile("(?i).*(password|passwd|secret|(^|[_.])(pwd|pass|token|api_?key)$).*");
    private static final Pattern IN_URL = Pattern.compile("(?i)://[^/:@\\s]*:(?!\\d+[/?;])([^\\s]*)@"
            + "|[?&;:](?:\\w*password|pwd)=(\\$?\\{[^}]*}|[^&;\\s\"']*)"
            + "|jdbc:oracle:\\w+:[^/@\\s]+/([^@\\s]*)@");

    private Passwords() {}

    /** Whether a setting or parameter of this name holds a password. */
    public static boolean isPasswordName(String name) {
        return NAME.matcher(name).matches();
    }

    public static boolean isReference(String text) {
        return Parameters.REFERENCE.matcher(text).matches();
    }

    /** Replaces each password or reference that stands in a password's place in a URL. */
    public static String replaceInUrl(String text, UnaryOperator<String> replacement) {
        Matcher found = IN_URL.matcher(text);
        StringBuilder out = new StringBuilder();
        int copied = 0;
        while (found.find()) {
            int group = found.group(1) != null ? 1 : found.group(2) != null ? 2 : 3;
            out.append(text, copied, found.start(group)).append(replacement.apply(found.group(group)));
            copied = found.end(group);
        }
        return out.append(text, copied, text.length()).toString();
    }
}
