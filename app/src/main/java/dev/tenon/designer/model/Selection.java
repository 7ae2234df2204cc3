package dev.tenon.designer.model;

import dev.tenon.designer.edit.CanvasLayout;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is selected on the canvas: nodes and notes, or else one edge.
 *
 * @param items the ids of nodes and notes
 */
public record Selection(Set<String> items, @Nullable String edge) {
    public static final Selection NONE = new Selection(Set.of(), null);

    public static Selection of(String item) {
        return of(Set.of(item));
    }

    public static Selection of(Collection<String> items) {
        return new Selection(Set.copyOf(items), null);
    }

    public static Selection ofEdge(String edge) {
        return new Selection(Set.of(), edge);
    }

    public Optional<String> single() {
        return items.size() == 1 ? items.stream().findFirst() : Optional.empty();
    }

    public Selection toggled(String item) {
        Set<String> changed = new HashSet<>(items);
        if (!changed.remove(item)) {
            changed.add(item);
        }
        return of(changed);
    }

    /** Without what the graph no longer has. */
    Selection within(CanvasLayout layout) {
        if (edge != null) {
            return layout.graph().edge(edge).isPresent() ? this : NONE;
        }
        return of(items.stream()
                .filter(id -> layout.shapes().containsKey(id) || layout.notes().containsKey(id))
                .toList());
    }
}
