package dev.tenon.language.check;

import static java.util.Objects.requireNonNull;

import dev.tenon.language.tree.Type;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The inferred types of variables, results and output fields. A later use can widen one, as {@code total += 0.5} does
 * after {@code let total = 0}; the code is then checked again until none changes.
 */
final class InferredTypes {
    private final Conversions conversions;
    private final Map<String, Type> types = new HashMap<>();
    private final Map<String, Integer> widenings = new HashMap<>();
    private boolean changed;

    InferredTypes(Conversions conversions) {
        this.conversions = conversions;
    }

    @Nullable
    Type get(String key) {
        return types.get(key);
    }

    /** The type for something that is first given a value of this type. */
    Type first(String key, Type type) {
        if (!types.containsKey(key) || !widen(key, type)) {
            types.put(key, type);
        }
        return requireNonNull(types.get(key));
    }

    /** Makes room for another type; false if no type holds both. */
    boolean widen(String key, Type type) {
        Type old = types.get(key);
        Type joined = old == null ? type : conversions.join(old, type);
        if (joined != null && !joined.equals(old)) {
            // A decimal that keeps growing, like a running total, has no bound.
            if (widenings.merge(key, 1, Integer::sum) > 3
                    && old != null
                    && old.is(Type.Kind.DECIMAL)
                    && joined.is(Type.Kind.DECIMAL)) {
                joined = Type.decimal(Type.ANY, joined.scale() == old.scale() ? old.scale() : Type.ANY);
            }
            types.put(key, joined);
            changed = true;
        }
        return joined != null;
    }

    /** Whether a type has changed since the last call. */
    boolean takeChange() {
        boolean was = changed;
        changed = false;
        return was;
    }
}
