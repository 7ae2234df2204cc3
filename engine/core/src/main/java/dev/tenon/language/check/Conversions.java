package dev.tenon.language.check;

import static dev.tenon.language.machine.Boxes.NULL;

import dev.tenon.language.Span;
import dev.tenon.language.library.DateFunctions;
import dev.tenon.language.machine.Arithmetic;
import dev.tenon.language.machine.Comparisons;
import dev.tenon.language.machine.Containers;
import dev.tenon.language.machine.DecimalMath;
import dev.tenon.language.machine.FieldDefaults;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.machine.Row;
import dev.tenon.language.machine.Texts;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Type.Kind;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Which types turn into which, and how. */
final class Conversions {
    static final int IMPOSSIBLE = 1_000_000;
    private static final int NARROWING = 100;

    private final boolean ctl2;

    Conversions(boolean ctl2) {
        this.ctl2 = ctl2;
    }

    /** The narrowest type that holds both, or null if there is none. */
    @Nullable
    Type join(Type a, Type b) {
        if (a.equals(b) || b.is(Kind.NULL)) {
            return a;
        }
        if (a.is(Kind.NULL)) {
            return b;
        }
        if (a.isNumeric() && b.isNumeric()) {
            Type wider = rank(a) >= rank(b) ? a : b;
            if (!wider.is(Kind.DECIMAL) || ctl2) {
                return wider.plain();
            }
            Type x = asDecimal(a);
            Type y = asDecimal(b);
            return Type.decimal(larger(x.whole(), y.whole()), larger(x.scale(), y.scale()));
        }
        if (a.kind() != b.kind() || a.parts().isEmpty()) {
            return null;
        }
        Type[] parts = new Type[a.parts().size()];
        for (int i = 0; i < parts.length; i++) {
            Type part = join(a.parts().get(i), b.parts().get(i));
            if (part == null) {
                return null;
            }
            parts[i] = part;
        }
        return Type.container(a.kind(), parts);
    }

    /** As {@link #join(Type, Type)}, where a whole constant next to a decimal counts only the digits that it has. */
    @Nullable
    Type join(Node a, Node b) {
        boolean decimal = a.type().is(Kind.DECIMAL) || b.type().is(Kind.DECIMAL);
        return join(
                decimal && a.type().isWhole() ? toDecimal(a).type() : a.type(),
                decimal && b.type().isWhole() ? toDecimal(b).type() : b.type());
    }

    /**
     * The cost of converting an argument, from 0 for none up to {@link #IMPOSSIBLE}. Among a function's forms, the
     * cheapest is called.
     */
    int cost(Type from, Type to) {
        if (from.is(Kind.NULL) || from.plain().equals(to.plain())) {
            return 0;
        }
        if (to.is(Kind.OBJECT)) {
            return NARROWING / 2;
        }
        if (from.isNumeric() && to.isNumeric()) {
            int steps = rank(to) - rank(from);
            return steps > 0 ? steps : ctl2 && to.isWhole() ? IMPOSSIBLE : NARROWING - steps;
        }
        return !to.parts().isEmpty() && to.equals(join(from, to)) ? 1 : IMPOSSIBLE;
    }

    /** @param purpose what needs the type, such as {@code field "price"} */
    Node convert(Node node, Type to, Span span, String purpose) {
        Node converted = tryConvert(node, to);
        if (converted == null) {
            throw new Fault(
                    span, purpose + " needs " + a(to) + ", but this is " + a(node.type()) + advice(node.type(), to));
        }
        return converted;
    }

    @Nullable
    Node tryConvert(Node node, Type to) {
        Type from = node.type();
        if (from.is(Kind.STRING)
                && !ctl2
                && node.value() instanceof String text
                && (to.is(Kind.DATE) || to.is(Kind.TIME))) {
            Object moment = to.is(Kind.DATE) ? DateFunctions.isoDate(text) : DateFunctions.isoTime(text);
            return moment == null ? null : Node.constant(to, moment);
        }
        int cost = cost(from, to);
        return cost == IMPOSSIBLE || (ctl2 && cost >= NARROWING) ? null : force(node, to);
    }

    /** Converts what {@link #cost} allows, and any number to any other. */
    Node force(Node node, Type to) {
        Type from = node.type();
        if (from.equals(to) || to.is(Kind.OBJECT)) {
            return node;
        }
        if (from.is(Kind.NULL)) {
            return node.isConstant() ? Node.constant(to, null) : Node.sequence(node, Node.constant(to, null));
        }
        return switch (to.kind()) {
            case DECIMAL -> rescaled(toDecimal(node), to);
            case NUMBER ->
                node.value() instanceof Number value
                        ? Node.constant(to, value.doubleValue())
                        : from.isWhole()
                                ? Node.invoke(to, Arithmetic.class, "numberOfLong", node)
                                : Node.invoke(to, DecimalMath.class, "toNumber", node);
            case LONG ->
                node.value() instanceof Integer value
                        ? Node.constant(to, value.longValue())
                        : from.isWhole()
                                ? node.as(to)
                                : from.is(Kind.NUMBER)
                                        ? Node.invoke(to, Arithmetic.class, "longOfNumber", node)
                                        : Node.invoke(to, DecimalMath.class, "toLong", node);
            case INTEGER -> Node.invoke(to, Arithmetic.class, "checkInteger", force(node, Type.LONG));
            default -> holdsAsIs(from, to) ? node.as(to) : copy(node, to);
        };
    }

    static Node copy(Node node, Type type) {
        return Node.invoke(type, Containers.class, "copy", node, Node.object(type));
    }

    Node toDecimal(Node node) {
        Type from = node.type();
        if (from.is(Kind.DECIMAL)) {
            return node;
        }
        if (from.is(Kind.NUMBER)) {
            return Node.invoke(Type.DECIMAL, DecimalMath.class, ctl2 ? "ofBinary" : "ofNumber", node);
        }
        return node.value() instanceof Number value
                ? decimal(BigDecimal.valueOf(value.longValue()))
                : Node.invoke(
                        asDecimal(from), DecimalMath.class, "ofUnscaled", force(node, Type.LONG), Node.integer(0));
    }

    static Node decimal(BigDecimal value) {
        return Node.constant(Type.decimal(Math.max(0, value.precision() - value.scale()), value.scale()), value);
    }

    /** The value as text; null is the text {@code null} once it is joined to another. */
    Node toText(Node node) {
        if (node.type().is(Kind.STRING)) {
            return node;
        }
        return node.type().isWhole()
                ? Node.invoke(Type.STRING, Texts.class, "ofLong", node)
                : Node.invoke(Type.STRING, Texts.class, "of", node, Node.bool(ctl2));
    }

    /**
     * As {@link #toText}, for a value that is joined to other text. A null there becomes the word {@code null}, which
     * looks like data, so the run counts it and warns.
     */
    Node toCountedText(Node node) {
        if (node.isConstant() && node.value() != null) {
            return toText(node);
        }
        String method =
                node.type().is(Kind.STRING) ? "countedText" : node.type().isWhole() ? "countedLong" : "countedValue";
        return Node.invoke(Type.STRING, Machine.class, method, Node.MACHINE, node);
    }

    /** The value as a condition. */
    Node truth(Node node, Span span) {
        Type type = node.type();
        if (ctl2 || type.is(Kind.BOOLEAN)) {
            return required(convert(node, Type.BOOLEAN, span, "a condition"));
        }
        return Node.invoke(Type.BOOLEAN, Comparisons.class, type.isWhole() ? "isNonZero" : "isTruthy", node);
    }

    /** In CTL2, the value or a fault if it is null. */
    Node required(Node node) {
        boolean present = node.value() != null
                || (node.operation() instanceof Operation.Invoke invoke
                        && invoke.method().getReturnType() == boolean.class);
        return !ctl2 || present
                ? node
                : Node.invoke(
                        node.type(), Arithmetic.class, node.type().isLong() ? "requiredLong" : "requiredObject", node);
    }

    static Node isNull(Node node) {
        if (node.operation() instanceof Operation.ReadInput read) {
            return Node.invoke(Type.BOOLEAN, Machine.class, "isNullInput", Node.MACHINE, Node.integer(read.slot()));
        }
        return Node.invoke(Type.BOOLEAN, Comparisons.class, node.type().isLong() ? "isNullLong" : "isNullObject", node);
    }

    /** What a CTL2 variable starts as. */
    static Node initial(Type type) {
        return switch (type.kind()) {
            case LIST -> Node.invoke(type, Containers.class, "newList");
            case MAP -> Node.invoke(type, Containers.class, "newMap");
            case RECORD -> Node.invoke(type, Row.class, "cleared", Node.object(type.schema()));
            case BYTE, NULL -> Node.constant(type, null);
            default ->
                Node.constant(type.plain(), FieldDefaults.empty(type.asField("").type()));
        };
    }

    /** The type's name with its article. */
    static String a(Type type) {
        return switch (type.kind()) {
            case NULL -> "null";
            case INTEGER -> "an integer";
            case LIST -> "a list of " + type.element();
            default -> "a " + type;
        };
    }

    static int larger(int a, int b) {
        return a == Type.ANY || b == Type.ANY ? Type.ANY : Math.max(a, b);
    }

    private String advice(Type from, Type to) {
        String function = "";
        if (to.is(Kind.STRING) && from.isScalar()) {
            function = !ctl2 ? "String" : from.is(Kind.DATE) ? "date2str" : "toString";
        } else if (to.isNumeric() && (from.is(Kind.STRING) || from.isNumeric())) {
            String name = to.toString();
            function = ctl2
                    ? (from.is(Kind.STRING) ? "str" : from.toString().replace("number", "double")) + "2"
                            + name.replace("number", "double")
                    : "to" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        } else if (to.is(Kind.DATE) && from.is(Kind.STRING)) {
            function = ctl2 ? "str2date" : "toDate";
        }
        return function.isEmpty() ? "" : "; convert it with " + function + "()";
    }

    private static Node rescaled(Node decimal, Type to) {
        if (to.scale() == Type.ANY) {
            return decimal;
        }
        if (decimal.value() instanceof BigDecimal value) {
            return Node.constant(to, DecimalMath.padded(value, to.scale()));
        }
        return decimal.type().scale() == to.scale()
                ? decimal.as(to)
                : Node.invoke(to, DecimalMath.class, "padded", decimal, Node.integer(to.scale()));
    }

    private static boolean holdsAsIs(Type from, Type to) {
        for (int i = 0; i < from.parts().size(); i++) {
            if (!holdsAsIs(from.parts().get(i), to.parts().get(i))) {
                return false;
            }
        }
        return from.is(Kind.NULL) || from.kind() == to.kind();
    }

    private static Type asDecimal(Type type) {
        return type.isWhole() ? Type.decimal(type.is(Kind.INTEGER) ? 10 : 19, 0) : type;
    }

    private int rank(Type type) {
        return switch (type.kind()) {
            case INTEGER -> 0;
            case LONG -> 1;
            default -> type.is(Kind.DECIMAL) == ctl2 ? 3 : 2;
        };
    }
}
