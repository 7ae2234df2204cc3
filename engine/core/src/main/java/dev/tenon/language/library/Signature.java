package dev.tenon.language.library;

import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One form of a library function.
 *
 * @param text as the reference shows it
 * @param changes whether it changes its first argument
 * @param stateful whether calling it makes code depend on the order of records
 */
public record Signature(
        String text, List<Parameter> parameters, TypePattern result, boolean changes, boolean stateful, Method method) {
    /**
     * @param seesNull false if a null argument makes the result null without a call
     * @param repeats whether it takes all remaining arguments, as a list
     * @param preset the value of an optional parameter that is left out
     */
    public record Parameter(
            TypePattern type,
            boolean seesNull,
            boolean repeats,
            boolean optional,
            @Nullable Object preset) {}

    public boolean accepts(int count) {
        boolean open = !parameters.isEmpty() && parameters.get(parameters.size() - 1).repeats;
        return (open || count <= parameters.size())
                && (count >= parameters.size() || parameters.get(count).optional || parameters.get(count).repeats);
    }

    /** The parameter that takes the argument at this position. */
    public Parameter parameter(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1));
    }

    public boolean needsMachine() {
        return method.getParameterCount() > parameters.size();
    }
}
