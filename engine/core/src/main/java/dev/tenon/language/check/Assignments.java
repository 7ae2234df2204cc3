package dev.tenon.language.check;

import dev.tenon.language.Resources;
import dev.tenon.language.Side;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.machine.Containers;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Expression.Assign;
import dev.tenon.language.syntax.Expression.Call;
import dev.tenon.language.syntax.Expression.Increment;
import dev.tenon.language.syntax.Expression.Index;
import dev.tenon.language.syntax.Expression.Literal;
import dev.tenon.language.syntax.Expression.Member;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Expression.Port;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Assignments to variables, fields and elements. */
final class Assignments {
    private final CheckContext context;

    /**
     * A variable, field or element that can be read and set. Any index or key in it has been evaluated once beforehand,
     * so {@code list[next()] += 1} calls {@code next} only once.
     */
    private record Place(Supplier<Node> get, BiFunction<Node, Span, Node> set) {}

    Assignments(CheckContext context) {
        this.context = context;
    }

    static Fault inputIsFixed(Span span) {
        return new Fault(span, "an input cannot be changed; assign to an output or a variable");
    }

    /** @param statement whether nothing uses the assignment's value */
    Node assign(Assign assign, boolean statement) {
        if (statement && context.formulas.isFormula(assign)) {
            return context.formulas.assign(assign);
        }
        Expression target = assign.target();
        String operator = assign.operator();
        if (operator.isEmpty() && !statement && isMeantAsComparison(target)) {
            throw new Fault(assign.span(), "a single = assigns a value; to compare, write ==");
        }
        if (operator.isEmpty() && isWholeRecord(target)) {
            return context.records.copy(target, assign.value(), true);
        }
        List<Node> steps = new ArrayList<>();
        Place place = place(target, steps);
        if (operator.isEmpty()
                && context.ctl2
                && target instanceof Name
                && place.get.get().type().is(Kind.RECORD)
                && isWholeRecord(assign.value())) {
            steps.add(place.set.apply(
                    context.operators.orElse(
                            place.get.get(), Conversions.initial(place.get.get().type()), assign.span()),
                    assign.span()));
            return Node.after(steps, context.records.copy(target, assign.value(), true));
        }
        Node value = statement
                ? context.expressions.withFallback(assign.value(), steps)
                : context.expressions.value(assign.value());
        if (!operator.isEmpty()) {
            value = context.operators.binary(operator, current(place, assign.span()), value, assign.span());
        }
        steps.add(place.set.apply(value, assign.value().span()));
        return statement
                ? context.noting.assigned(Node.after(steps, Node.NOTHING), target.span(), place.get)
                : Node.after(steps, place.get.get());
    }

    Node step(Increment step, boolean statement) {
        List<Node> steps = new ArrayList<>();
        Place place = place(step.target(), steps);
        Node before = statement ? place.get.get() : place.get.get().kept(steps);
        if (!before.type().isNumeric() && !before.type().is(Kind.NULL)) {
            throw new Fault(
                    step.span(),
                    "only a number can be counted up or down, but this is " + Conversions.a(before.type()));
        }
        steps.add(place.set.apply(
                context.operators.binary(step.operator(), before, Node.integer(1), step.span()), step.span()));
        return statement
                ? context.noting.assigned(
                        Node.after(steps, Node.NOTHING), step.target().span(), place.get)
                : Node.after(steps, step.prefix() ? place.get.get() : before);
    }

    /** Replaces the value of a variable, even a constant one, or of a field or an element, and gives the new value. */
    Node update(Expression target, UnaryOperator<Node> change) {
        if (target instanceof Call) {
            return change.apply(context.expressions.value(target));
        }
        List<Node> steps = new ArrayList<>();
        Ports.Reference read = context.ports.reference(target, false);
        if (read != null && read.side() == Side.INPUT) {
            throw inputIsFixed(target.span());
        }
        Place place = target instanceof Name name ? variable(name) : place(target, steps);
        steps.add(place.set.apply(change.apply(place.get.get()), target.span()));
        return Node.after(steps, place.get.get());
    }

    /** Stores a value in a variable; CTL2 stores a copy. */
    Node save(Scope.Named named, String name, Node value, Span span) {
        if (named.inferenceKey() != null) {
            context.inferredTypes.widen(named.inferenceKey(), value.type());
        }
        context.stateful |= named.variable().isGlobal() && !context.body.isTopLevel();
        context.doubtfulText.noteSaved(named.variable(), context.doubtfulText.origin(value));
        return Node.save(named.variable(), stored(value, named.variable().type(), span, "variable " + name));
    }

    /**
     * Widens the inferred type of the variable that this expression names, or is an element of, so that it can hold
     * this type. False if its type is declared or cannot be widened.
     */
    boolean widen(Expression expression, Type type) {
        if (expression instanceof Name name) {
            Scope.Named named = context.scope.find(name.name());
            return named != null
                    && named.inferenceKey() != null
                    && context.inferredTypes.widen(named.inferenceKey(), type);
        }
        Expression owner = expression instanceof Index index
                ? index.target()
                : expression instanceof Member member
                        ? member.target()
                        : expression instanceof Call call && call.name().equals("get") ? call.receiver() : null;
        if (context.ctl2 || owner == null || owner instanceof Port) {
            return false;
        }
        Type container = context.expressions.value(owner).type();
        return container.is(Kind.MAP)
                ? widen(owner, Type.container(Kind.MAP, container.key(), type))
                : container.is(Kind.LIST) && widen(owner, Type.list(type));
    }

    /** A key of this map. As in JavaScript, a number finds a text key. */
    Node key(Expression owner, Type map, Node key, Span span) {
        if (!context.ctl2 && map.key().is(Kind.STRING) && key.type().isNumeric()) {
            return context.conversions.toText(key);
        }
        if (widen(owner, Type.container(Kind.MAP, key.type(), map.element()))
                && map.key().is(Kind.NULL)) {
            return key;
        }
        return context.conversions.convert(key, map.key(), span, "the map's key");
    }

    /** Whether nothing can be assigned to this, or it is a field in code that has no outputs. */
    private boolean isMeantAsComparison(Expression target) {
        Expression owner = target instanceof Member member
                ? member.target()
                : target instanceof Index index ? index.target() : target;
        return owner instanceof Port port
                ? port.side() == Side.INPUT || context.environment.outputs().isEmpty()
                : target instanceof Expression.Binary
                        || target instanceof Expression.Unary
                        || target instanceof Literal
                        || target instanceof Call;
    }

    private Place variable(Name name) {
        Scope.Named named = context.expressions.variable(name);
        return new Place(() -> Node.load(named.variable()), (value, span) -> save(named, name.name(), value, span));
    }

    private static boolean isStar(Expression expression) {
        return expression instanceof Member member && member.name().equals("*");
    }

    private boolean isWholeRecord(Expression expression) {
        return isStar(expression)
                || (expression instanceof Port port
                        && (port.side() != null || port.port().matches("\\d+")));
    }

    /** In CTL2, {@code x += 1} starts from zero if x is null. */
    private Node current(Place place, Span span) {
        Node value = place.get.get();
        return context.ctl2 ? context.operators.orElse(value, Conversions.initial(value.type()), span) : value;
    }

    private Node stored(Node value, Type type, Span span, String purpose) {
        Node converted = context.conversions.convert(value, type, span, purpose);
        return context.ctl2 && type.isMutable() ? Conversions.copy(converted, type) : converted;
    }

    private Place place(Expression target, List<Node> steps) {
        Ports.Reference port = context.ports.reference(target, true);
        if (port != null && port.field() != null) {
            return outputField(port, port.field());
        }
        if (target instanceof Name name) {
            if (context.expressions.variable(name).constant()) {
                throw new Fault(
                        name.span(),
                        name.name() + " cannot be changed; declare it with "
                                + (context.spelling == Spelling.DEFAULT ? "let" : "let mut"));
            }
            return variable(name);
        }
        Resources.Entry entry = context.resources.entry(target);
        if (entry != null) {
            return new Place(
                    () -> ResourceCalls.read(entry),
                    (value, span) -> Node.invoke(
                            Type.VOID,
                            Machine.class,
                            "writeEntry",
                            Node.MACHINE,
                            Node.object(entry),
                            stored(value, Type.of(entry.field()).plain(), span, "the entry")));
        }
        if (port == null && target instanceof Member member) {
            return element(member.target(), new Literal(member.nameSpan(), member.name()), steps);
        }
        if (port == null && target instanceof Index index) {
            return element(index.target(), index.index(), steps);
        }
        throw new Fault(target.span(), "only a variable, a field or an element can be assigned to");
    }

    private Place outputField(Ports.Reference port, String name) {
        if (port.side() == Side.INPUT) {
            throw inputIsFixed(port.span());
        }
        context.formulas.refuseAssignment(port.span());
        FieldAccess fields = context.ports.fields(Side.OUTPUT, port.port());
        if (!context.ports.isInferred(port) || port.byPosition()) {
            int index = context.ports.field(port);
            return new Place(
                    () -> Records.get(fields, index), (value, span) -> context.records.set(fields, index, value, span));
        }
        context.ports.mention(port, name);
        return new Place(
                () -> Records.get(fields, context.ports.field(port)),
                (value, span) ->
                        context.records.set(fields, context.ports.infer(port.port(), name, value, span), value, span));
    }

    private Place element(Expression owner, Expression index, List<Node> steps) {
        if (owner instanceof Port) {
            throw Expressions.computedField(index.span());
        }
        Node container = context.expressions.value(owner).kept(steps);
        Type type = container.type();
        context.probe.sawMember(index.span(), type);
        context.noteChange();
        if (type.is(Kind.RECORD)) {
            FieldAccess fields = Records.of(container);
            int field = context.expressions.field(type, index);
            return new Place(
                    () -> Records.get(fields, field), (value, span) -> context.records.set(fields, field, value, span));
        }
        if (!type.is(Kind.LIST) && !type.is(Kind.MAP)) {
            throw new Fault(owner.span(), Conversions.a(type) + " has no elements to assign to");
        }
        Node key = context.expressions.key(owner, type, index).kept(steps);
        return new Place(() -> context.expressions.element(container, key), (value, span) -> {
            widen(
                    owner,
                    type.is(Kind.MAP) ? Type.container(Kind.MAP, type.key(), value.type()) : Type.list(value.type()));
            Node element = stored(value, type.element(), span, "an element of " + Conversions.a(type));
            return Node.invoke(
                    Type.VOID, Containers.class, type.is(Kind.MAP) ? "put" : "setElement", container, key, element);
        });
    }
}
