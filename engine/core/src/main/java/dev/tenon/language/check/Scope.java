package dev.tenon.language.check;

import dev.tenon.language.syntax.Statement;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Variable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that one block declares. */
final class Scope {
    private final @Nullable Scope outer;
    private final boolean ofFunction;
    private final Map<String, Named> variables = new LinkedHashMap<>();
    private final Map<String, Closure> closures = new HashMap<>();

    /** @param inferenceKey its key in {@link InferredTypes} if its type is inferred */
    record Named(
            Variable variable, boolean constant, @Nullable String inferenceKey) {}

    /** A function within a function, with the scope that it sees. */
    record Closure(Statement.Definition definition, Scope scope) {}

    Scope(@Nullable Scope outer, boolean ofFunction) {
        this.outer = outer;
        this.ofFunction = ofFunction;
    }

    @Nullable
    Named own(String name) {
        return variables.get(name);
    }

    @Nullable
    Named find(String name) {
        Named named = variables.get(name);
        return named != null || outer == null ? named : outer.find(name);
    }

    @Nullable
    Closure closure(String name) {
        Closure closure = closures.get(name);
        return closure != null || outer == null ? closure : outer.closure(name);
    }

    void declare(String name, Named named) {
        variables.put(name, named);
    }

    void define(Statement.Definition definition) {
        closures.put(definition.name(), new Closure(definition, this));
    }

    Scope function() {
        return ofFunction || outer == null ? this : outer.function();
    }

    /** Without the variables that the parser makes up, whose names cannot be written. */
    Map<String, Type> visible() {
        Map<String, Type> all = outer == null ? new LinkedHashMap<>() : outer.visible();
        variables.forEach((name, named) -> {
            if (Character.isJavaIdentifierStart(name.charAt(0))) {
                all.put(name, named.variable.type());
            }
        });
        return all;
    }
}
