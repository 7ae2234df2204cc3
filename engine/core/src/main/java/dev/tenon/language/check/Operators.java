package dev.tenon.language.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.language.Span;
import dev.tenon.language.machine.Arithmetic;
import dev.tenon.language.machine.Comparisons;
import dev.tenon.language.machine.Containers;
import dev.tenon.language.machine.DecimalMath;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.machine.Texts;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Type.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The operators, on operands that are checked already. */
final class Operators {
    private static final Set<String> ORDERING_OR_COMPUTING = Set.of("<", "<=", ">", ">=", "-", "*", "/", "%", "**");

    private final CheckContext context;
    private final Conversions conversions;

    Operators(CheckContext context) {
        this.context = context;
        this.conversions = context.conversions;
    }

    Node binary(String operator, Node left, Node right, Span span) {
        if (ordersOrComputes(operator, left, right)) {
            context.doubtfulText.requireNone(operator, List.of(left, right), span);
        }
        return switch (operator) {
            case "&&", "||" -> logical(operator.equals("&&"), left, right, span);
            case "??" -> orElse(left, right, span);
            case "==" -> equal(left, right, span);
            case "!=" -> not(equal(left, right, span));
            case "<" -> order(Comparisons.LESS, left, right, span);
            case "<=" -> order(Comparisons.LESS | Comparisons.EQUAL, left, right, span);
            case ">" -> order(Comparisons.GREATER, left, right, span);
            case ">=" -> order(Comparisons.GREATER | Comparisons.EQUAL, left, right, span);
            case "in" -> library("containsKey", span, right, left);
            case "~=" -> library("matches", span, left, right);
            case "?=" -> library("containsMatch", span, left, right);
            case "**" -> library("Math.pow", span, left, right);
            case "&" -> library("bitAnd", span, left, right);
            case "|" -> library("bitOr", span, left, right);
            case "^" -> library("bitXor", span, left, right);
            case "<<" -> library("bitLShift", span, left, right);
            case ">>" -> library("bitRShift", span, left, right);
            case ">>>" -> throw Fault.unsupported(span, "the operator >>>");
            default -> arithmetic(operator, left, right, span);
        };
    }

    /**
     * Whether the operator would order its operands or compute with them. A plus counts only if both sides could be
     * numbers; with plain text on one side it clearly joins texts.
     */
    private boolean ordersOrComputes(String operator, Node left, Node right) {
        return operator.equals("+")
                ? Stream.of(left, right)
                        .allMatch(side -> side.type().isNumeric()
                                || context.doubtfulText.againstOrder(side).isPresent())
                : ORDERING_OR_COMPUTING.contains(operator);
    }

    Node unary(String operator, Node operand, Span span) {
        if (operator.equals("~")) {
            return library("bitNegate", span, operand);
        }
        if (!operand.type().isNumeric()) {
            return operator.equals("+") && !context.ctl2
                    ? library("Number", span, operand)
                    : conversions.convert(operand, Type.INTEGER, span, "the sign " + operator);
        }
        if (operator.equals("+")) {
            return operand;
        }
        if (operand.value() instanceof Integer value) {
            return value == Integer.MIN_VALUE ? Node.constant(Type.LONG, -(long) value) : Node.integer(-value);
        }
        if (operand.value() instanceof Long value && value != Long.MIN_VALUE) {
            return -value == Integer.MIN_VALUE ? Node.integer(Integer.MIN_VALUE) : Node.constant(Type.LONG, -value);
        }
        if (operand.value() instanceof BigDecimal value) {
            return value.scale() == 0 && value.negate().compareTo(BigDecimal.valueOf(Long.MIN_VALUE)) == 0
                    ? Node.constant(Type.LONG, Long.MIN_VALUE)
                    : Conversions.decimal(value.negate());
        }
        return operand.type().is(Kind.NUMBER)
                ? Node.invoke(Type.NUMBER, Arithmetic.class, "negateNumber", conversions.required(operand))
                : arithmetic("-", Node.integer(0), operand, span);
    }

    static Node not(Node condition) {
        return Node.invoke(Type.BOOLEAN, Comparisons.class, "not", condition);
    }

    Node choice(Node condition, Node whenTrue, Node whenFalse, Span span) {
        Type type = common(whenTrue, whenFalse, span, "choose between");
        return Node.of(
                Operation.Control.CHOICE,
                type,
                condition,
                conversions.force(whenTrue, type),
                conversions.force(whenFalse, type));
    }

    Node orElse(Node value, Node written, Span span) {
        Node otherwise = suited(written, value);
        Type type = common(value, otherwise, span, "choose between");
        if (otherwise.isConstant()) {
            return Node.invoke(
                    type,
                    Comparisons.class,
                    type.isLong() ? "orLong" : "orObject",
                    conversions.force(value, type),
                    conversions.force(otherwise, type));
        }
        List<Node> steps = new ArrayList<>();
        Node kept = value.kept(steps);
        return Node.after(steps, choice(Conversions.isNull(kept), otherwise, kept, span));
    }

    Node concatenation(List<Node> values) {
        List<Node> parts = new ArrayList<>();
        for (Node value : values) {
            if (value.invokes(Texts.class, "concat2") || value.invokes(Texts.class, "concat3")) {
                parts.addAll(value.operands());
            } else if (!"".equals(value.value())) {
                parts.add(context.inMessage ? conversions.toText(value) : conversions.toCountedText(value));
            }
        }
        while (parts.size() < 2) {
            parts.add(Node.text(""));
        }
        while (parts.size() > 1) {
            List<Node> joined = new ArrayList<>();
            for (int i = 0; i < parts.size(); i += 4) {
                Node[] group = parts.subList(i, Math.min(i + 4, parts.size())).toArray(new Node[0]);
                joined.add(
                        group.length == 1
                                ? group[0]
                                : Node.invoke(Type.STRING, Texts.class, "concat" + group.length, group));
            }
            parts = joined;
        }
        return parts.get(0);
    }

    private Node logical(boolean and, Node left, Node right, Span span) {
        if (context.ctl2 || left.type().is(Kind.BOOLEAN) != right.type().is(Kind.BOOLEAN)) {
            if (!context.ctl2 && left.type().is(Kind.BOOLEAN) && !right.type().is(Kind.NULL) && !and) {
                throw new Fault(span, "cannot choose between a boolean and " + Conversions.a(right.type()));
            }
            return both(and, conversions.truth(left, span), conversions.truth(right, span));
        }
        List<Node> steps = new ArrayList<>();
        Node kept = left.kept(steps);
        Node first = and && conversions.join(left, right) == null ? Node.constant(Type.NULL, null) : kept;
        return Node.after(steps, choice(conversions.truth(kept, span), and ? right : first, and ? first : right, span));
    }

    static Node both(boolean and, Node left, Node right) {
        return Node.choice(left, and ? right : Node.bool(true), and ? Node.bool(false) : right);
    }

    private Node equal(Node first, Node second, Span span) {
        Node left = suited(first, second);
        Node right = suited(second, first);
        if (left.isConstant() && !right.isConstant()) {
            return equal(right, left, span);
        }
        if (right.isConstant() && right.value() == null) {
            return Conversions.isNull(left);
        }
        Type type = common(left, right, span, "compare");
        if (left.operation() instanceof Operation.ReadInput read && right.value() instanceof String text) {
            return Node.invoke(
                    Type.BOOLEAN,
                    Machine.class,
                    "textEquals",
                    Node.MACHINE,
                    Node.integer(read.slot()),
                    Node.object(text.getBytes(UTF_8)));
        }
        String method = type.is(Kind.NUMBER)
                ? "equalNumbers"
                : type.isLong() ? "equalLongs" : type.is(Kind.STRING) ? "equalTexts" : "equalObjects";
        return Node.invoke(
                Type.BOOLEAN,
                Comparisons.class,
                method,
                conversions.force(left, type.plain()),
                conversions.force(right, type.plain()));
    }

    private Node order(int accepted, Node first, Node second, Span span) {
        Node left = suited(first, second);
        Node right = suited(second, first);
        Type type = common(left, right, span, "compare").plain();
        if ((!type.isScalar() && !type.is(Kind.NULL)) || type.is(Kind.BYTE) || type.is(Kind.BOOLEAN)) {
            throw new Fault(span, Conversions.a(type) + " has no order");
        }
        boolean instants = type.is(Kind.STRING)
                && (context.doubtfulText.holdsInstants(left) || context.doubtfulText.holdsInstants(right));
        String method = instants
                ? "orderInstants"
                : type.is(Kind.NUMBER) ? "orderNumbers" : type.isLong() ? "orderLongs" : "orderObjects";
        return Node.invoke(
                Type.BOOLEAN,
                Comparisons.class,
                method,
                operand(left, type),
                operand(right, type),
                Node.integer(accepted));
    }

    private Node arithmetic(String operator, Node left, Node right, Span span) {
        if (operator.equals("+") && (left.type().is(Kind.STRING) || right.type().is(Kind.STRING))) {
            return concatenation(List.of(left, right));
        }
        Type type = conversions.join(left.type(), right.type());
        if (type != null && type.is(Kind.NULL)) {
            return Node.sequence(left, right);
        }
        if (type != null
                && operator.equals("+")
                && context.ctl2
                && !type.parts().isEmpty()) {
            return Node.invoke(type, Containers.class, "joined", operand(left, type), operand(right, type));
        }
        if (type != null && operator.equals("-") && !context.ctl2 && type.is(Kind.DATE)) {
            return library("dateDiff", span, left, right, Node.text("millisec"));
        }
        if (type == null || !type.isNumeric()) {
            String advice = left.type().is(Kind.DATE) ? "; use dateAdd() or dateDiff()" : "";
            throw new Fault(
                    span,
                    "cannot apply " + operator + " to " + Conversions.a(left.type()) + " and "
                            + Conversions.a(right.type()) + advice);
        }
        String name =
                List.of("add", "subtract", "multiply", "divide", "remainder").get("+-*/%".indexOf(operator));
        if (type.is(Kind.NUMBER)) {
            return Node.invoke(type, Arithmetic.class, name + "Number", operand(left, type), operand(right, type));
        }
        if (type.is(Kind.DECIMAL) || (operator.equals("/") && !context.ctl2)) {
            return decimal(name, operand(left, Type.DECIMAL), operand(right, Type.DECIMAL));
        }
        Node result = Node.invoke(
                type,
                Arithmetic.class,
                name + (context.ctl2 ? "Wrapping" : "Long"),
                operand(left, type),
                operand(right, type));
        return type.is(Kind.LONG)
                ? result
                : Node.invoke(type, Arithmetic.class, context.ctl2 ? "wrapInteger" : "checkInteger", result);
    }

    private Node decimal(String name, Node left, Node right) {
        if (name.equals("divide")) {
            return Node.invoke(
                    Type.DECIMAL,
                    DecimalMath.class,
                    name,
                    left,
                    right,
                    Node.object(context.ctl2 ? DecimalMath.CTL2 : DecimalMath.QUOTIENT));
        }
        Type a = left.type();
        Type b = right.type();
        int whole = Conversions.larger(a.whole(), b.whole());
        int scale = Conversions.larger(a.scale(), b.scale());
        boolean product = name.equals("multiply");
        Type type = Type.decimal(
                whole == Type.ANY ? whole : product ? a.whole() + b.whole() : whole + 1,
                scale != Type.ANY && product ? a.scale() + b.scale() : scale);
        Node exact = Node.invoke(type, DecimalMath.class, name, left, right);
        if (!context.ctl2
                || (type.whole() != Type.ANY && type.whole() + type.scale() <= DecimalMath.CTL2.getPrecision())) {
            return exact;
        }
        return Node.invoke(Type.DECIMAL, DecimalMath.class, "truncated", exact);
    }

    private Node operand(Node node, Type type) {
        return conversions.required(conversions.force(node, type));
    }

    /** Converts a text constant to a date or time if the other operand is one, as in {@code placed > "2025-01-01"}. */
    private Node suited(Node node, Node other) {
        return node.value() instanceof String
                ? requireNonNullElse(conversions.tryConvert(node, other.type()), node)
                : node;
    }

    private Type common(Node left, Node right, Span span, String verb) {
        Type type = conversions.join(left, right);
        if (type == null) {
            throw new Fault(
                    span,
                    "cannot " + verb + " " + Conversions.a(left.type()) + " and " + Conversions.a(right.type())
                            + "; convert one of them"
                            + context.doubtfulText
                                    .againstOrder(left)
                                    .or(() -> context.doubtfulText.againstOrder(right))
                                    .map(reason -> ". The " + reason)
                                    .orElse(""));
        }
        return type;
    }

    private Node library(String name, Span span, Node... arguments) {
        return context.overloads.call(name, span, List.of(arguments));
    }
}
