package dev.tenon.language.check;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Field;
import dev.tenon.data.Names;
import dev.tenon.language.Span;
import dev.tenon.language.library.Library;
import dev.tenon.language.machine.DecimalMath;
import dev.tenon.language.machine.Rounding;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Expression.Binary;
import dev.tenon.language.syntax.Expression.Call;
import dev.tenon.language.syntax.Expression.Conditional;
import dev.tenon.language.syntax.Expression.Literal;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a call means: a function of the code, one that the checker implements, or one of the library. */
final class Calls {
    private static final Set<String> NAMESPACES =
            Set.of("Math", "Number", "String", "Object", "Array", "Date", "JSON", "console");

    private static final Pattern MESSAGES =
            Pattern.compile("print(Err|Log|ln)|print_(err|log)|raise(E|_e)rror|console\\..*");
    private static final Map<String, Rounding> TO_WHOLE = Map.of(
            "Math.round",
            Rounding.HALF_CEILING,
            "Math.floor",
            Rounding.FLOOR,
            "Math.ceil",
            Rounding.CEILING,
            "Math.trunc",
            Rounding.DOWN);

    private final CheckContext context;

    Calls(CheckContext context) {
        this.context = context;
    }

    /** The library's name for the like of {@code Math.floor}; null if the owner is a value. */
    @Nullable
    String qualified(@Nullable Expression owner, String member) {
        return owner instanceof Name name && NAMESPACES.contains(name.name()) && context.scope.find(name.name()) == null
                ? name.name() + "." + member
                : null;
    }

    Node call(Call call) {
        String qualified = qualified(call.receiver(), call.name());
        String name = requireNonNullElse(qualified, call.name());
        Expression receiver = qualified == null ? call.receiver() : null;
        if (receiver instanceof Call resource
                && resource.receiver() == null
                && (resource.name().equals("sequence") || resource.name().equals("lookup"))) {
            return context.resources.call(resource, call);
        }
        List<Expression> written = new ArrayList<>(call.arguments());
        if (receiver != null) {
            written.add(0, receiver);
        }
        boolean own = context.functions.isDefined(name)
                && (receiver == null || context.ctl2 || Library.find("." + name).isEmpty());
        Node special = own ? null : special(name, call.span(), written);
        if (special == null && receiver != null && !own && !context.ctl2) {
            special = DateSetters.has(name)
                    ? context.dateSetters.call(call, receiver)
                    : new Callbacks(context, call, receiver).call();
        }
        if (special != null) {
            return special;
        }
        List<String> names = Stream.of("." + name, name)
                .skip(receiver == null || context.ctl2 ? 1 : 0)
                .filter(each -> Library.find(each).isPresent())
                .toList();
        if (!own && names.isEmpty()) {
            throw unknown(call, name, receiver);
        }
        List<Node> arguments = arguments(written, !own && MESSAGES.matcher(name).matches());
        if (receiver != null) {
            context.probe.sawMember(call.nameSpan(), arguments.get(0).type());
        }
        Node node = own ? context.functions.call(name, call.nameSpan(), arguments, written) : rounding(name, arguments);
        return node != null
                ? node
                : context.overloads.call(names, call.nameSpan(), arguments, written.isEmpty() ? null : written.get(0));
    }

    private List<Node> arguments(List<Expression> written, boolean message) {
        boolean outer = context.inMessage;
        context.inMessage |= message;
        try {
            return context.expressions.values(written);
        } finally {
            context.inMessage = outer;
        }
    }

    private Fault unknown(Call call, String name, @Nullable Expression receiver) {
        if (Constants.isUnsupported(name) || name.startsWith("new ")) {
            return Fault.unsupported(call.nameSpan(), name);
        }
        if (name.equals("JSON.parse")) {
            return new Fault(
                    call.nameSpan(),
                    "JSON.parse is not supported; take each value out of the text with jsonText, jsonNumber, jsonBoolean or jsonList, as in jsonText(text, \"/to/zip\")");
        }
        boolean method = receiver != null && !context.ctl2;
        List<String> known = new ArrayList<>(context.functions.names());
        for (Library.DeclaredFunction declaration : Library.all()) {
            if (method || !declaration.name().startsWith(".")) {
                known.add(
                        declaration.name().startsWith(".") ? declaration.name().substring(1) : declaration.name());
            }
        }
        if (receiver != null) {
            context.probe.sawMember(
                    call.nameSpan(), context.expressions.value(receiver).type());
        }
        String what = method || name.contains(".")
                ? (method ? "the method " : "") + name + " is not supported"
                : "there is no function \"" + name + "\"";
        return new Fault(call.nameSpan(), what + Names.didYouMean(name, known));
    }

    /** Rounding a decimal to a constant number of places gives a known scale, which keeps it in a long. */
    private @Nullable Node rounding(String name, List<Node> arguments) {
        if (context.ctl2 || arguments.isEmpty() || !arguments.get(0).type().is(Kind.DECIMAL)) {
            return null;
        }
        Node value = arguments.get(0);
        if (arguments.size() == 1 && TO_WHOLE.containsKey(name)) {
            return context.conversions.force(rounded(value, 0, TO_WHOLE.get(name)), Type.LONG);
        }
        Object assignments =
                arguments.size() == 2 && name.equals("round") ? arguments.get(1).value() : null;
        return assignments instanceof Integer count && count >= 0 && count <= Field.LONG_DIGITS
                ? rounded(value, count, Rounding.HALF_UP)
                : null;
    }

    private static Node rounded(Node value, int assignments, Rounding rounding) {
        int whole = value.type().whole();
        return Node.invoke(
                Type.decimal(whole == Type.ANY ? whole : whole + 1, assignments),
                DecimalMath.class,
                "rounded",
                value,
                Node.integer(assignments),
                Node.object(rounding));
    }

    private @Nullable Node special(String name, Span span, List<Expression> written) {
        Node spread = (name.equals("Math.min") || name.equals("Math.max")) && written.size() == 1
                ? context.expressions.spread(written.get(0))
                : null;
        if (spread != null) {
            return context.overloads.call(name.substring("Math.".length()), span, List.of(spread));
        }
        int count =
                switch (name) {
                    case "isnull", "resetRecord" -> 1;
                    case "nvl", "in", "copyByName", "copyByPosition" -> 2;
                    case "iif", "nvl2" -> 3;
                    case "Object.assign" -> Math.max(2, written.size());
                    case "sequence", "lookup" ->
                        throw new Fault(
                                span,
                                name + "() must be followed by a method, such as "
                                        + (name.equals("lookup") ? ".get(key)" : ".next()"));
                    default -> 0;
                };
        if (count == 0) {
            return null;
        }
        if (written.size() != count) {
            throw new Fault(span, name + " takes " + count + (count == 1 ? " argument" : " arguments"));
        }
        Expressions expressions = context.expressions;
        Expression first = written.get(0);
        return switch (name) {
            case "isnull" -> Conversions.isNull(expressions.value(first));
            case "nvl" -> context.operators.orElse(expressions.value(first), expressions.value(written.get(1)), span);
            case "iif" -> expressions.value(new Conditional(span, first, written.get(1), written.get(2)));
            case "nvl2" ->
                expressions.value(new Conditional(
                        span, new Binary(span, "!=", first, new Literal(span, null)), written.get(1), written.get(2)));
            case "in" -> {
                Node container = expressions.value(written.get(1));
                yield context.overloads.call(
                        container.type().is(Kind.MAP) ? "containsKey" : "containsValue",
                        span,
                        List.of(container, expressions.value(first)));
            }
            case "resetRecord" -> context.records.copy(first, null, true);
            default -> {
                Node copies = Node.sequence(written.stream()
                        .skip(1)
                        .map(source -> context.records.copy(first, source, !name.equals("copyByPosition")))
                        .toList());
                yield first instanceof Name ? Node.sequence(copies, expressions.value(first)) : copies;
            }
        };
    }
}
