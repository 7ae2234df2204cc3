package dev.tenon.language.machine;

import dev.tenon.data.Values;
import dev.tenon.language.CodeWatch;
import dev.tenon.language.Instance;
import dev.tenon.language.Span;
import dev.tenon.language.syntax.Sources;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values that the statements of watched code have given for the current record. Generated code fills it in. */
public final class LineNotes {
    private static final int LONGEST = 2000;

    private record Note(String name, String value, int times) {}

    private final Map<Integer, Note> byOffset = new TreeMap<>();
    private boolean taking;

    /** While this is false, the code spares itself the work of boxing its values. */
    public boolean isTaking() {
        return taking;
    }

    public void note(int offset, String name, @Nullable Object value) {
        put(offset, name, text(value));
    }

    /** For the result of a function that names the outputs for its record. */
    public void notePorts(int offset, String name, long ports) {
        String text = ports == Instance.ALL
                ? "ALL"
                : ports == Instance.SKIP
                        ? "SKIP"
                        : ports == Machine.PORT_LIST ? "a list of outputs" : Texts.ofLong(ports);
        put(offset, name, text);
    }

    void put(int offset, String name, String text) {
        byOffset.merge(
                offset,
                new Note(name, text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text, 1),
                (earlier, later) -> new Note(later.name, later.value, earlier.times + 1));
    }

    void restart(boolean wanted) {
        byOffset.clear();
        taking = wanted;
    }

    /** Without the statements of imported files. */
    List<CodeWatch.LineValue> lines(Sources sources) {
        return byOffset.entrySet().stream()
                .filter(entry -> !sources.isImported(new Span(entry.getKey(), entry.getKey())))
                .map(entry -> new CodeWatch.LineValue(
                        sources.line(entry.getKey()),
                        entry.getValue().name,
                        entry.getValue().value,
                        entry.getValue().times))
                .toList();
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Collection<?> elements) {
            return elements.stream().limit(LONGEST).map(LineNotes::text).collect(Collectors.joining(", ", "[", "]"));
        }
        return value instanceof String text ? Values.quoted(text) : Texts.of(value, false);
    }
}
