package dev.tenon.language.check;

import static dev.tenon.language.machine.Boxes.NULL;

import dev.tenon.data.Names;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.language.Resources;
import dev.tenon.language.Span;
import dev.tenon.language.library.Library;
import dev.tenon.language.machine.Containers;
import dev.tenon.language.machine.Regex;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Expression.Assign;
import dev.tenon.language.syntax.Expression.Binary;
import dev.tenon.language.syntax.Expression.Call;
import dev.tenon.language.syntax.Expression.Conditional;
import dev.tenon.language.syntax.Expression.Fallback;
import dev.tenon.language.syntax.Expression.Increment;
import dev.tenon.language.syntax.Expression.Index;
import dev.tenon.language.syntax.Expression.Lambda;
import dev.tenon.language.syntax.Expression.ListLiteral;
import dev.tenon.language.syntax.Expression.Literal;
import dev.tenon.language.syntax.Expression.MapLiteral;
import dev.tenon.language.syntax.Expression.Member;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Expression.Port;
import dev.tenon.language.syntax.Expression.RegexLiteral;
import dev.tenon.language.syntax.Expression.Template;
import dev.tenon.language.syntax.Expression.Unary;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Type.Kind;
import dev.tenon.language.tree.Variable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks expressions. */
final class Expressions {
    private final CheckContext context;

    Expressions(CheckContext context) {
        this.context = context;
    }

    /** An expression whose value is used. */
    Node value(Expression expression) {
        Node node = check(expression);
        if (node.type().is(Kind.VOID)) {
            throw new Fault(expression.span(), "this gives no value");
        }
        return node;
    }

    List<Node> values(List<Expression> expressions) {
        List<Node> nodes = new ArrayList<>();
        for (Expression expression : expressions) {
            nodes.add(value(expression));
        }
        return nodes;
    }

    /** An expression that stands as a statement. */
    Node effect(Expression expression) {
        if (expression instanceof Assign assign) {
            return context.assignments.assign(assign, true);
        }
        if (expression instanceof Binary binary
                && (binary.operator().equals("&&") || binary.operator().equals("||"))
                && !(binary.right() instanceof Assign)) {
            Node left = condition(binary.left());
            return Node.choice(
                    binary.operator().equals("&&") ? left : Operators.not(left),
                    check(binary.right()).discarded(),
                    Node.NOTHING);
        }
        return expression instanceof Increment step
                ? context.assignments.step(step, true)
                : check(expression).discarded();
    }

    Node condition(Expression expression) {
        if (expression instanceof Binary binary
                && (binary.operator().equals("&&") || binary.operator().equals("||"))) {
            return Operators.both(binary.operator().equals("&&"), condition(binary.left()), condition(binary.right()));
        }
        return context.conversions.truth(value(expression), expression.span());
    }

    /**
     * Checks a value that may be CTL2's {@code a : b}, which gives b if a fails. The attempt is added to {@code steps}
     * rather than nested in an expression, because catching an exception empties the JVM's operand stack.
     */
    Node withFallback(Expression expression, List<Node> steps) {
        if (!(expression instanceof Fallback fallback)) {
            return value(expression);
        }
        List<Node> firstSteps = new ArrayList<>();
        List<Node> secondSteps = new ArrayList<>();
        Node first = withFallback(fallback.first(), firstSteps);
        Node second = withFallback(fallback.second(), secondSteps);
        Node either = context.operators.choice(Node.bool(true), first, second, fallback.span());
        Variable result = new Variable(either.type());
        steps.add(Node.of(
                new Operation.Attempt(new Variable(Type.STRING)),
                Type.VOID,
                Node.after(firstSteps, Node.save(result, either.operand(1))),
                Node.after(secondSteps, Node.save(result, either.operand(2)))));
        return Node.load(result);
    }

    Node check(Expression expression) {
        context.step();
        Span span = expression.span();
        Ports.Reference port = context.ports.reference(expression, false);
        if (port != null) {
            return port.field() == null
                    ? context.records.whole(port)
                    : Records.get(context.ports.fields(port.side(), port.port()), context.ports.field(port));
        } else if (expression instanceof Literal literal) {
            return literal(literal.value(), span);
        } else if (expression instanceof Name name) {
            Node constant = context.scope.find(name.name()) == null ? Constants.named(name.name()) : null;
            return constant != null ? constant : Node.load(variable(name).variable());
        } else if (expression instanceof Binary binary) {
            return context.operators.binary(binary.operator(), value(binary.left()), value(binary.right()), span);
        } else if (expression instanceof Call call) {
            return context.calls.call(call);
        } else if (expression instanceof Unary unary) {
            return unary(unary);
        } else if (expression instanceof Conditional choice) {
            return context.operators.choice(
                    condition(choice.condition()), value(choice.whenTrue()), value(choice.whenFalse()), span);
        } else if (expression instanceof Assign assign) {
            return context.assignments.assign(assign, false);
        } else if (expression instanceof Increment step) {
            return context.assignments.step(step, false);
        } else if (expression instanceof Member member) {
            return member(member);
        } else if (expression instanceof Index index) {
            return index(index.target(), value(index.target()), index.index(), index.optional());
        } else if (expression instanceof Template template) {
            return context.operators.concatenation(values(template.parts()));
        } else if (expression instanceof ListLiteral list) {
            return listLiteral(list.elements(), span);
        } else if (expression instanceof MapLiteral map) {
            return map(map);
        } else if (expression instanceof RegexLiteral regex) {
            return regex(regex);
        } else if (expression instanceof Fallback) {
            throw new Fault(span, "the operator : can only give the value of an assignment, a declaration or a return");
        }
        throw expression instanceof Lambda ? Fault.unsupported(span, "a function as a value") : Fault.silent();
    }

    Scope.Named variable(Name name) {
        Scope.Named named = context.scope.find(name.name());
        if (named == null) {
            if (context.functions.isDefined(name.name())) {
                throw Fault.unsupported(name.span(), "a function as a value");
            }
            if (Constants.isUnsupported(name.name())) {
                throw Fault.unsupported(name.span(), name.name());
            }
            List<String> known = new ArrayList<>(context.scope.visible().keySet());
            known.addAll(Constants.RESULTS);
            String advice = context.inputField(name.name())
                    .map(field -> "; did you mean " + field + "?")
                    .orElseGet(() -> Names.didYouMean(name.name(), known));
            throw new Fault(name.span(), "there is no variable \"" + name.name() + "\"" + advice);
        }
        if (named.variable().type().is(Kind.BROKEN)) {
            throw Fault.silent();
        }
        return named;
    }

    Node list(List<Node> elements, Type element) {
        List<Node> steps = new ArrayList<>();
        Node list = Node.invoke(Type.list(element), Containers.class, "newList").kept(steps);
        for (Node each : elements) {
            steps.add(Node.invoke(
                    Type.VOID, Containers.class, "add", list, context.conversions.force(each, element.plain())));
        }
        return Node.after(steps, list);
    }

    /** The index into a list or a text, or the key of a map. */
    Node key(Expression owner, Type container, Expression index) {
        if (container.is(Kind.MAP)) {
            return context.assignments.key(owner, container, value(index), index.span());
        }
        if (index instanceof Literal literal && literal.value() instanceof String name) {
            throw Fault.unsupported(
                    index.span(),
                    "assigning to or indexing by " + Values.quoted(name) + " on " + Conversions.a(container));
        }
        return context.conversions.convert(value(index), Type.LONG, index.span(), "an index");
    }

    Node element(Node container, Node key) {
        Type type = container.type();
        return type.is(Kind.MAP)
                ? Node.invoke(type.element(), Containers.class, "get", container, key)
                : Node.invoke(
                        type.is(Kind.STRING) ? type : type.element(),
                        Containers.class,
                        "element",
                        container,
                        key,
                        Node.bool(context.ctl2));
    }

    int field(Type record, Expression name) {
        if (name instanceof Literal literal && literal.value() instanceof String text) {
            int index = Records.field(record.schema(), text, name.span());
            if (!text.equals(String.valueOf(index))) {
                context.ports.mentionIn(record, record.schema().field(index).name(), name.span());
            }
            return index;
        }
        throw computedField(name.span());
    }

    static Fault computedField(Span span) {
        return Fault.unsupported(span, "a field name that is computed at run time");
    }

    /** The list behind {@code ...}; null for any other expression. */
    @Nullable
    Node spread(Expression expression) {
        return expression instanceof Unary unary && unary.operator().equals("...")
                ? Statements.elements(value(unary.operand()), unary.span())
                : null;
    }

    private Node listLiteral(List<Expression> written, Span span) {
        for (int i = 0; i < written.size(); i++) {
            Node spread = spread(written.get(i));
            if (spread != null) {
                Node start = context.overloads.call(
                        ".concat", span, List.of(listLiteral(written.subList(0, i), span), spread));
                return context.overloads.call(
                        ".concat", span, List.of(start, listLiteral(written.subList(i + 1, written.size()), span)));
            }
        }
        List<Node> elements = values(written);
        return list(elements, common(elements, written, "a list"));
    }

    private Node unary(Unary unary) {
        if (unary.operator().equals("...")) {
            throw Fault.unsupported(unary.span(), "spreading, other than into a list, Math.min or Math.max,");
        }
        if (unary.operator().equals("!")) {
            return Operators.not(condition(unary.operand()));
        }
        if (!unary.operator().equals("delete")) {
            return context.operators.unary(unary.operator(), value(unary.operand()), unary.span());
        }
        if (unary.operand() instanceof Index index && !(index.target() instanceof Port)) {
            return context.overloads.call(".delete", unary.span(), values(List.of(index.target(), index.index())));
        }
        throw Fault.unsupported(unary.span(), "delete, other than as delete map[key],");
    }

    private Node member(Member member) {
        String qualified = context.calls.qualified(member.target(), member.name());
        if (qualified != null) {
            return context.overloads.call(qualified, member.span(), List.of());
        }
        Resources.Entry entry = context.resources.entry(member);
        if (entry != null) {
            return ResourceCalls.read(entry);
        }
        Node owner = value(member.target());
        Type type = owner.type();
        context.probe.sawMember(member.nameSpan(), type);
        String name = member.name();
        if (type.is(Kind.RECORD) && name.equals("*")) {
            return owner;
        }
        boolean sized = (name.equals("length") && !type.is(Kind.MAP)) || name.equals("size");
        if (!type.is(Kind.RECORD) && sized && !context.ctl2) {
            return context.overloads.call("." + name, member.nameSpan(), List.of(owner));
        }
        if (type.is(Kind.RECORD) || type.is(Kind.MAP)) {
            return index(member.target(), owner, new Literal(member.nameSpan(), name), member.optional());
        }
        if (type.is(Kind.STRING) && name.equals("message") && member.target() instanceof Name) {
            return owner; // What a catch gets is the message itself.
        }
        String hint = Library.find("." + name).isPresent()
                ? "; to call it, write " + name + "()"
                : Names.didYouMean(name, type.isScalar() && !type.is(Kind.STRING) ? List.of() : List.of("length"));
        throw new Fault(member.nameSpan(), Conversions.a(type) + " has no property \"" + name + "\"" + hint);
    }

    private Node index(Expression written, Node owner, Expression index, boolean optional) {
        if (!optional) {
            return index(written, owner, index);
        }
        List<Node> steps = new ArrayList<>();
        Node kept = owner.kept(steps);
        Node element = index(written, kept, index);
        return Node.after(
                steps,
                context.operators.choice(Conversions.isNull(kept), literal(null, index.span()), element, index.span()));
    }

    private Node index(Expression written, Node owner, Expression index) {
        Type type = owner.type();
        if (type.is(Kind.RECORD)) {
            return Records.get(Records.of(owner), field(type, index));
        }
        if (!type.is(Kind.LIST) && !type.is(Kind.MAP) && (!type.is(Kind.STRING) || context.ctl2)) {
            throw new Fault(written.span(), Conversions.a(type) + " has no elements");
        }
        return element(owner, key(written, type, index));
    }

    private Node map(MapLiteral literal) {
        List<Node> keys = values(literal.keys());
        List<Node> values = values(literal.values());
        Type type = Type.container(
                Kind.MAP,
                common(keys, literal.keys(), "an object with keys"),
                common(values, literal.values(), "an object with values"));
        List<Node> steps = new ArrayList<>();
        Node map = Node.invoke(type, Containers.class, "newMap").kept(steps);
        for (int i = 0; i < keys.size(); i++) {
            steps.add(Node.invoke(
                    Type.VOID,
                    Containers.class,
                    "put",
                    map,
                    context.conversions.force(keys.get(i), type.key()),
                    context.conversions.force(values.get(i), type.element())));
        }
        return Node.after(steps, map);
    }

    private Type common(List<Node> nodes, List<Expression> written, String what) {
        Type type = Type.NULL;
        for (int i = 0; i < nodes.size(); i++) {
            Type joined = context.conversions.join(type, nodes.get(i).type());
            if (joined == null) {
                throw Fault.unsupported(
                        written.get(i).span(),
                        what + " of mixed types, here " + type + " and "
                                + nodes.get(i).type() + ",");
            }
            type = joined;
        }
        return type;
    }

    private static Node regex(RegexLiteral literal) {
        try {
            return Node.constant(Type.REGEX, Regex.of(literal.pattern(), literal.flags()));
        } catch (TenonException e) {
            throw new Fault(literal.span(), e.getMessage());
        }
    }

    static Node literal(@Nullable Object value, Span span) {
        if (value instanceof BigDecimal decimal) {
            return Conversions.decimal(decimal);
        }
        if (value instanceof Long whole && whole == NULL) {
            throw new Fault(span, "code cannot work with this long, which stands for null");
        }
        Type type = value == null
                ? Type.NULL
                : value instanceof String
                        ? Type.STRING
                        : value instanceof Integer
                                ? Type.INTEGER
                                : value instanceof Long
                                        ? Type.LONG
                                        : value instanceof Double
                                                ? Type.NUMBER
                                                : value instanceof Boolean ? Type.BOOLEAN : Type.DATE;
        return Node.constant(type, value);
    }
}
