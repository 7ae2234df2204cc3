package dev.tenon.language.check;

import dev.tenon.language.Span;
import dev.tenon.language.library.Library;
import dev.tenon.language.library.Signature;
import dev.tenon.language.library.Signature.Parameter;
import dev.tenon.language.library.TypePattern;
import dev.tenon.language.machine.Boxes;
import dev.tenon.language.machine.Comparisons;
import dev.tenon.language.machine.Containers;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses among the forms of a library function, and builds the call. */
final class Overloads {
    private final CheckContext context;

    private record Match(Signature signature, Map<String, Type> variables, int cost) {}

    Overloads(CheckContext context) {
        this.context = context;
    }

    static String describe(List<Node> arguments) {
        return arguments.stream()
                .map(argument -> argument.type().toString())
                .collect(Collectors.joining(", ", "(", ")"));
    }

    Node call(String name, Span span, List<Node> arguments) {
        return call(List.of(name), span, arguments, null);
    }

    /**
     * @param names the first of these that takes the arguments is called
     * @param first the first argument as written, whose variable is widened to take what the call adds to it
     */
    Node call(List<String> names, Span span, List<Node> arguments, @Nullable Expression first) {
        String wanted = names.get(0);
        if (wanted.equals("min") || wanted.equals("max")) {
            context.doubtfulText.requireNone(wanted, arguments, span);
            if (arguments.size() == 2 && arguments.stream().allMatch(context.doubtfulText::holdsInstants)) {
                return Node.invoke(
                        Type.STRING,
                        Comparisons.class,
                        "pickInstant",
                        arguments.get(0),
                        arguments.get(1),
                        Node.bool(wanted.equals("max")));
            }
        }
        List<String> forms = new ArrayList<>();
        for (String name : names) {
            Match best = null;
            for (Signature signature :
                    Library.find(name).map(Library.DeclaredFunction::signatures).orElse(List.of())) {
                Match match = match(signature, arguments, first);
                best = match != null && (best == null || match.cost < best.cost) ? match : best;
                forms.add(signature.text());
            }
            if (best != null) {
                return build(best, arguments, first);
            }
        }
        String name = wanted;
        context.doubtfulText.requireNone(name, forms.isEmpty() ? List.of() : arguments, span);
        if (forms.isEmpty()) {
            throw Fault.unsupported(span, name);
        }
        String given = name.startsWith(".")
                ? arguments.get(0).type() + name + describe(arguments.subList(1, arguments.size()))
                : name + describe(arguments);
        throw new Fault(
                span,
                "there is no " + given + "; there " + (forms.size() == 1 ? "is " : "are ") + String.join(", ", forms));
    }

    private @Nullable Match match(Signature signature, List<Node> arguments, @Nullable Expression first) {
        if (!signature.accepts(arguments.size())) {
            return null;
        }
        Map<String, Type> variables = new HashMap<>();
        // A declared list or map keeps its type, so what is put into it must convert.
        boolean fixed = signature.changes() && (context.ctl2 || first == null);
        for (int i = 0; i < arguments.size(); i++) {
            if (!(fixed && i > 0)
                    && !bind(signature.parameter(i).type(), arguments.get(i).type(), variables)) {
                return null;
            }
        }
        int cost = 0;
        for (int i = 0; i < arguments.size() && cost < Conversions.IMPOSSIBLE; i++) {
            TypePattern pattern = signature.parameter(i).type();
            Type from = arguments.get(i).type();
            Type to = pattern.resolve(variables);
            boolean converts = from.is(Kind.STRING)
                    && !to.is(Kind.STRING)
                    && context.conversions.tryConvert(arguments.get(i), to) != null;
            cost += pattern.name().equals("record")
                    ? (from.is(Kind.RECORD) ? 0 : Conversions.IMPOSSIBLE)
                    : converts ? 60 : context.conversions.cost(from, to);
        }
        return cost < Conversions.IMPOSSIBLE ? new Match(signature, variables, cost) : null;
    }

    private boolean bind(TypePattern pattern, Type type, Map<String, Type> variables) {
        if (pattern.isVariable()) {
            Type joined = context.conversions.join(variables.getOrDefault(pattern.name(), Type.NULL), type.plain());
            if (joined != null) {
                variables.put(pattern.name(), joined);
            }
            return joined != null;
        }
        boolean bound = true;
        for (int i = 0; i < pattern.parts().size() && !type.is(Kind.NULL); i++) {
            bound = bound
                    && type.is(pattern.kind())
                    && bind(pattern.parts().get(i), type.parts().get(i), variables);
        }
        return bound;
    }

    private Node build(Match match, List<Node> arguments, @Nullable Expression first) {
        Signature signature = match.signature;
        context.stateful |= signature.stateful();
        if (signature.changes()) {
            context.noteChange();
            Type needed = signature.parameter(0).type().resolve(match.variables);
            if (first != null
                    && !needed.equals(arguments.get(0).type())
                    && !context.assignments.widen(first, needed)
                    && !(first instanceof Expression.Call)) {
                throw new Fault(
                        first.span(), Conversions.a(arguments.get(0).type()) + " cannot hold what this puts into it");
            }
        }
        List<Node> steps = new ArrayList<>();
        List<Node> operands = new ArrayList<>(signature.needsMachine() ? List.of(Node.MACHINE) : List.of());
        Node anyNull = null;
        for (int i = 0; i < signature.parameters().size(); i++) {
            Parameter parameter = signature.parameter(i);
            Node operand = operand(parameter, parameter.type().resolve(match.variables), arguments, i)
                    .kept(steps);
            if (signature.changes() && i == 0) {
                operand = Node.invoke(operand.type(), Containers.class, "present", operand);
            } else if (!parameter.seesNull() && !parameter.repeats() && operand.value() == null) {
                anyNull = anyNull == null
                        ? Conversions.isNull(operand)
                        : Operators.both(false, anyNull, Conversions.isNull(operand));
            }
            operands.add(operand);
        }
        Type result = signature.result().resolve(match.variables);
        Node call = new Node(new Operation.Invoke(signature.method()), result, operands);
        if (result.is(Kind.LONG) && signature.method().getReturnType() == long.class) {
            call = Node.invoke(result, Boxes.class, "checked", call);
        }
        return Node.after(
                steps,
                anyNull == null
                        ? call
                        : Node.choice(
                                anyNull, result.is(Kind.VOID) ? Node.NOTHING : Node.constant(result, null), call));
    }

    private Node operand(Parameter parameter, Type type, List<Node> arguments, int position) {
        if (parameter.repeats()) {
            return context.expressions.list(
                    arguments.subList(Math.min(position, arguments.size()), arguments.size()), type);
        }
        Node given = position < arguments.size()
                ? arguments.get(position)
                : Expressions.literal(parameter.preset(), new Span(0, 0));
        Node converted = context.conversions.tryConvert(given, type);
        converted = converted != null ? converted : context.conversions.force(given, type);
        return context.ctl2 && parameter.type().isVariable() && type.isMutable()
                ? Conversions.copy(converted, type)
                : converted;
    }
}
