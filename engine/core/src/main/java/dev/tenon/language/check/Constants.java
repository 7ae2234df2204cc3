package dev.tenon.language.check;

import dev.tenon.language.Instance;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that have a value unless code declares them itself. */
public final class Constants {
    public static final List<String> RESULTS = List.of("ALL", "OK", "SKIP", "STOP");
    /** Units of time and levels of logging; each is its own name as text. */
    public static final List<String> WORDS = List.of(
            "year",
            "month",
            "week",
            "day",
            "hour",
            "minute",
            "second",
            "millisec",
            "trace",
            "debug",
            "info",
            "warn",
            "error",
            "fatal");

    private static final Set<String> UNSUPPORTED = Set.of(
            "arguments",
            "window",
            "document",
            "globalThis",
            "process",
            "require",
            "eval",
            "fetch",
            "setTimeout",
            "Java",
            "java",
            "Packages",
            "Promise",
            "Symbol",
            "Intl",
            "Reflect",
            "Proxy",
            "BigInt",
            "Function");

    private Constants() {}

    static @Nullable Node named(String name) {
        return switch (name) {
            case "ALL" -> Node.integer(Instance.ALL);
            case "OK" -> Node.integer(0);
            case "SKIP" -> Node.integer(Instance.SKIP);
            case "STOP" -> Node.integer(Instance.STOP);
            case "NaN" -> Node.constant(Type.NUMBER, Double.NaN);
            case "Infinity" -> Node.constant(Type.NUMBER, Double.POSITIVE_INFINITY);
            default -> WORDS.contains(name) ? Node.text(name) : null;
        };
    }

    static boolean isUnsupported(String name) {
        return UNSUPPORTED.contains(name);
    }
}
