package dev.tenon.designer.model;

import dev.tenon.graph.Graph;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The earlier and later versions of a graph. */
final class History {
    private static final int DEPTH = 1000;

    record Version(Graph graph, Selection selection) {}

    private final Deque<Version> earlier = new ArrayDeque<>();
    private final Deque<Version> later = new ArrayDeque<>();
    private @Nullable Object typing;

    /** Edits that follow one another with the same non-null {@code field} make one step. */
    void record(Version before, @Nullable Object field) {
        if (field == null || !field.equals(typing)) {
            earlier.push(before);
            if (earlier.size() > DEPTH) {
                earlier.removeLast();
            }
        }
        typing = field;
        later.clear();
    }

    boolean isTyping() {
        return typing != null;
    }

    void endTyping() {
        typing = null;
    }

    Optional<Version> undo(Version current) {
        return step(earlier, later, current);
    }

    Optional<Version> redo(Version current) {
        return step(later, earlier, current);
    }

    boolean canUndo() {
        return !earlier.isEmpty();
    }

    boolean canRedo() {
        return !later.isEmpty();
    }

    /** Changes every version alike. */
    void rewrite(UnaryOperator<Graph> change) {
        for (Deque<Version> versions : List.of(earlier, later)) {
            for (int left = versions.size(); left > 0; left--) {
                Version version = versions.removeFirst();
                versions.addLast(new Version(change.apply(version.graph()), version.selection()));
            }
        }
    }

    private Optional<Version> step(Deque<Version> from, Deque<Version> to, Version current) {
        typing = null;
        if (from.isEmpty()) {
            return Optional.empty();
        }
        to.push(current);
        return Optional.of(from.pop());
    }
}
