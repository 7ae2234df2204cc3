package dev.tenon.language.library;

import dev.tenon.language.machine.Regex;
import dev.tenon.language.machine.Row;
import dev.tenon.language.tree.Type;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A type in a signature, in which {@code E}, {@code K} and {@code V} stand for any type. */
public record TypePattern(String name, List<TypePattern> parts) {
    static TypePattern parse(String text) {
        if (text.endsWith("[]")) {
            return new TypePattern("list", List.of(parse(text.substring(0, text.length() - 2))));
        }
        int bracket = text.indexOf('[');
        List<TypePattern> parts = new ArrayList<>();
        if (bracket >= 0) {
            for (String part : text.substring(bracket + 1, text.length() - 1).split(",", -1)) {
                parts.add(parse(part));
            }
        }
        return new TypePattern(bracket < 0 ? text : text.substring(0, bracket), parts);
    }

    public boolean isVariable() {
        return name.length() == 1;
    }

    /** The kind of the types that match, unless this is a variable. */
    public Type.Kind kind() {
        return Type.Kind.valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** The type meant, given the variables; one that is not bound is the type of null. */
    public Type resolve(Map<String, Type> variables) {
        if (isVariable()) {
            return variables.getOrDefault(name, Type.NULL);
        }
        if (parts.isEmpty()) {
            return Type.named(name).orElse(name.equals("regex") ? Type.REGEX : Type.OBJECT);
        }
        Type[] resolved = new Type[parts.size()];
        for (int i = 0; i < resolved.length; i++) {
            resolved[i] = parts.get(i).resolve(variables);
        }
        return Type.container(kind(), resolved);
    }

    Class<?> javaClass(boolean boxed) {
        return switch (name) {
            case "string" -> String.class;
            case "integer" -> boxed ? Integer.class : int.class;
            case "long" -> boxed ? Long.class : long.class;
            case "number" -> boxed ? Double.class : double.class;
            case "boolean" -> boxed ? Boolean.class : boolean.class;
            case "decimal" -> BigDecimal.class;
            case "date" -> LocalDateTime.class;
            case "time" -> LocalTime.class;
            case "byte" -> byte[].class;
            case "list" -> List.class;
            case "set" -> Set.class;
            case "map" -> Map.class;
            case "record" -> Row.class;
            case "regex" -> Regex.class;
            default -> Object.class;
        };
    }
}
