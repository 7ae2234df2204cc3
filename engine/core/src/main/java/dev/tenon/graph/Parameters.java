package dev.tenon.graph;

import dev.tenon.data.Names;
import dev.tenon.data.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code ${NAME}} in text, recursively. */
public final class Parameters {
    public static final Pattern REFERENCE = Pattern.compile("\\$\\{([A-Za-z_]\\w*)}");

    private static final int MAX_DEPTH = 50;
    private static final int MAX_REPLACEMENTS = 100_000;

    private final Map<String, String> values;
    private final boolean code;
    private final Consumer<String> onUse;
    private final List<String> open = new ArrayList<>();
    private final StringBuilder out = new StringBuilder();
    private int replacements;

    private Parameters(Map<String, String> values, boolean code, Consumer<String> onUse) {
        this.onUse = onUse;
        this.values = values;
        this.code = code;
    }

    static String expand(String text, Map<String, String> values, Consumer<String> onUse) {
        return text.contains("${") ? new Parameters(values, false, onUse).all(text) : text;
    }

    static String expandCode(String text, Map<String, String> values, Consumer<String> onUse) {
        return text.contains("${") ? new Parameters(values, true, onUse).all(text) : text;
    }

    private String all(String text) {
        append(text);
        return out.toString();
    }

    private void append(String text) {
        Matcher reference = REFERENCE.matcher(text);
        int copied = 0;
        while (reference.find()) {
            out.append(text, copied, reference.start());
            copied = reference.end();
            appendValue(reference.group(1));
        }
        out.append(text, copied, text.length());
    }

    private void appendValue(String name) {
        String value = values.get(name);
        if (value == null) {
            out.append(code ? "${" + name + "}" : environment(name));
            return;
        }
        if (open.contains(name)) {
            throw new TenonException(
                    "parameter " + name + " refers to itself: " + String.join(" -> ", open) + " -> " + name);
        }
        open.add(name);
        onUse.accept(name);
        if (open.size() > MAX_DEPTH || ++replacements > MAX_REPLACEMENTS || out.length() > GraphReader.MAX_BYTES) {
            throw new TenonException("parameter " + open.get(0) + " expands too far");
        }
        append(value);
        open.remove(name);
    }

    private String environment(String name) {
        String value = System.getenv(name);
        if (value == null) {
            throw new TenonException("unknown parameter ${" + name + "}" + Names.didYouMean(name, values.keySet()));
        }
        return value;
    }
}
