package dev.tenon.language.check;

import dev.tenon.language.machine.DateParts;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Expression.Call;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks {@code setDate} and its relatives. A date is a value here and not an object, so such a call assigns a new date
 * to the variable, field or element that it is made on.
 */
final class DateSetters {
    /** In the order of the parts that {@link DateParts} counts. */
    private static final List<String> BY_PART =
            List.of("setFullYear", "setMonth", "setDate", "setHours", "setMinutes", "setSeconds", "setMilliseconds");

    private static final String SET_TIME = "setTime";
    private static final int FIRST_OF_TIME = 3;
    private static final int MOST_ARGUMENTS = 4;

    private final CheckContext context;

    /** The variables that {@code let}, {@code const} or {@code var} declares. Any other is a copy that nobody else sees. */
    private final Set<Variable> declared = new HashSet<>();

    DateSetters(CheckContext context) {
        this.context = context;
    }

    static boolean has(String method) {
        return BY_PART.contains(method) || method.equals(SET_TIME);
    }

    void noteDeclared(Variable variable) {
        declared.add(variable);
    }

    Node call(Call call, Expression receiver) {
        if (receiver instanceof Name name
                && !declared.contains(context.expressions.variable(name).variable())) {
            throw new Fault(
                    call.nameSpan(),
                    call.name() + " would change only this copy of the date, where JavaScript changes the original;"
                            + " work on one of your own, as in const changed = new Date(" + name.name() + ")");
        }
        Node changed = context.assignments.update(receiver, date -> changed(call, date));
        return context.overloads.call(".getTime", call.span(), List.of(changed));
    }

    private Node changed(Call call, Node date) {
        if (!date.type().is(Type.Kind.DATE) && !date.type().is(Type.Kind.NULL)) {
            throw new Fault(call.nameSpan(), call.name() + " needs a date, but this is " + Conversions.a(date.type()));
        }
        int first = BY_PART.indexOf(call.name());
        int most = first < 0 ? 1 : (first < FIRST_OF_TIME ? FIRST_OF_TIME : BY_PART.size()) - first;
        int count = call.arguments().size();
        if (count < 1 || count > most) {
            throw new Fault(
                    call.span(),
                    call.name() + (most == 1 ? " takes 1 argument" : " takes 1 to " + most + " arguments"));
        }
        List<Node> values = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            values.add(context.conversions.convert(
                    context.expressions.value(argument), Type.LONG, argument.span(), "a part of a date"));
        }
        if (first < 0) {
            return context.overloads.call("long2date", call.span(), values);
        }
        values.addAll(Collections.nCopies(MOST_ARGUMENTS - count, Node.constant(Type.LONG, 0L)));
        values.addAll(0, List.of(context.conversions.force(date, Type.DATE), Node.integer(first), Node.integer(count)));
        return Node.invoke(Type.DATE, DateParts.class, "with", values.toArray(Node[]::new));
    }
}
