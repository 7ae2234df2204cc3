package dev.tenon.language.syntax;

import dev.tenon.language.Span;
import dev.tenon.language.syntax.Expression.Binary;
import dev.tenon.language.syntax.Expression.Call;
import dev.tenon.language.syntax.Expression.ListLiteral;
import dev.tenon.language.syntax.Expression.Literal;
import dev.tenon.language.syntax.Expression.MapLiteral;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Expression.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Restates Rust's macros, casts and everyday methods in terms of the shared library. */
final class RustNames {
    private RustNames() {}

    static String cast(Token type) {
        return switch (typeName(type.text())) {
            case "integer" -> "toInteger";
            case "long" -> "toLong";
            case "number" -> "toNumber";
            case "decimal" -> "toDecimal";
            default -> throw Fault.unsupported(type.span(), "a cast to " + type.text());
        };
    }

    static String typeName(String name) {
        return switch (name) {
            case "i8", "i16", "i32", "u8", "u16", "usize", "isize", "OutPort" -> "integer";
            case "i64", "u32", "u64" -> "long";
            case "f32", "f64" -> "number";
            case "Decimal" -> "decimal";
            case "bool" -> "boolean";
            case "String", "str", "char" -> "string";
            case "Vec" -> "list";
            case "HashMap" -> "map";
            default -> name;
        };
    }

    static Expression function(Call call) {
        return switch (call.name()) {
            case "Some", "String::from" ->
                call.arguments().size() == 1 ? call.arguments().get(0) : call;
            case "String::new" -> new Literal(call.span(), "");
            case "Vec::new" -> new ListLiteral(call.span(), List.of());
            case "HashMap::new" -> new MapLiteral(call.span(), List.of(), List.of());
            default -> call;
        };
    }

    static Expression method(Call call, Expression receiver) {
        Span span = call.span();
        return switch (call.name()) {
            case "clone", "to_owned", "as_str", "into", "iter", "into_iter", "collect", "unwrap" -> receiver;
            case "is_none" -> new Binary(span, "==", receiver, new Literal(span, null));
            case "is_some" -> new Binary(span, "!=", receiver, new Literal(span, null));
            case "unwrap_or" ->
                call.arguments().size() == 1
                        ? new Binary(span, "??", receiver, call.arguments().get(0))
                        : call;
            default -> new Call(span, receiver, methodName(call.name()), call.nameSpan(), call.arguments());
        };
    }

    private static String methodName(String name) {
        return switch (name) {
            case "to_uppercase" -> "toUpperCase";
            case "to_lowercase" -> "toLowerCase";
            case "to_string" -> "toString";
            case "len" -> "length";
            case "is_empty" -> "isEmpty";
            case "contains" -> "includes";
            case "contains_key" -> "has";
            case "starts_with" -> "startsWith";
            case "ends_with" -> "endsWith";
            case "trim_start" -> "trimStart";
            case "trim_end" -> "trimEnd";
            case "any" -> "some";
            case "all" -> "every";
            default -> name;
        };
    }

    static Expression macro(Token name, Span span, List<Expression> arguments) {
        return switch (name.text()) {
            case "out_port" -> arguments.size() == 1 ? arguments.get(0) : new ListLiteral(span, arguments);
            case "vec" -> new ListLiteral(span, arguments);
            case "format" -> format(span, arguments);
            case "println", "eprintln" ->
                new Call(span, null, "printErr", name.span(), List.of(format(span, arguments)));
            case "panic" -> new Call(span, null, "raiseError", name.span(), List.of(format(span, arguments)));
            default -> throw Fault.unsupported(name.span(), "the macro " + name.text() + "!");
        };
    }

    private static Expression format(Span span, List<Expression> arguments) {
        if (arguments.isEmpty()
                || !(arguments.get(0) instanceof Literal first && first.value() instanceof String pattern)) {
            throw new Fault(span, "the first argument must be a text in quotes");
        }
        List<Expression> parts = new ArrayList<>();
        Matcher holes = Pattern.compile("\\{\\{|}}|\\{([^}]*)}").matcher(pattern);
        int used = 1;
        int copied = 0;
        while (holes.find()) {
            String hole = holes.group(1);
            parts.add(new Literal(span, pattern.substring(copied, holes.start() + (hole == null ? 1 : 0))));
            copied = holes.end();
            if (hole == null) {
                continue;
            }
            if (hole.contains(":")) {
                throw Fault.unsupported(first.span(), "the format " + holes.group());
            }
            if (hole.isEmpty() && used == arguments.size()) {
                throw new Fault(span, "the text has more {} than there are values");
            }
            parts.add(hole.isEmpty() ? arguments.get(used++) : new Name(first.span(), hole));
        }
        if (used < arguments.size()) {
            throw new Fault(arguments.get(used).span(), "the text has no {} for this value");
        }
        parts.add(new Literal(span, pattern.substring(copied)));
        return new Template(span, parts);
    }
}
