package dev.tenon.language.syntax;

import dev.tenon.language.Side;
import dev.tenon.language.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written. Operators have one name in all spellings: {@code and} is {@code &&}. */
public sealed interface Expression {
    Span span();

    /** A value boxed as {@link dev.tenon.data.Values} does it. */
    record Literal(Span span, @Nullable Object value) implements Expression {}

    record RegexLiteral(Span span, String pattern, String flags) implements Expression {}

    record Name(Span span, String name) implements Expression {}

    /**
     * A port's record.
     *
     * @param side null if the place decides: a target is an output, anything else an input
     * @param port a number or a record's name; without a side it may also be a field of port 0
     */
    record Port(Span span, @Nullable Side side, String port) implements Expression {}

    /**
     * @param name {@code *} for the whole record, and may be a field's position
     * @param optional whether it is null if the target is, because of a {@code ?.} here or earlier in the chain
     */
    record Member(Span span, Expression target, String name, Span nameSpan, boolean optional) implements Expression {
        public Member(Span span, Expression target, String name, Span nameSpan) {
            this(span, target, name, nameSpan, false);
        }
    }

    /** @param optional as in {@link Member} */
    record Index(Span span, Expression target, Expression index, boolean optional) implements Expression {
        public Index(Span span, Expression target, Expression index) {
            this(span, target, index, false);
        }
    }

    record Call(Span span, @Nullable Expression receiver, String name, Span nameSpan, List<Expression> arguments)
            implements Expression {}

    record Unary(Span span, String operator, Expression operand) implements Expression {}

    record Binary(Span span, String operator, Expression left, Expression right) implements Expression {}

    /** The operator is empty for {@code =}, and {@code +} for {@code +=}. */
    record Assign(Span span, String operator, Expression target, Expression value) implements Expression {}

    /** {@code ++} or {@code --}; the operator is {@code +} or {@code -}. */
    record Increment(Span span, String operator, boolean prefix, Expression target) implements Expression {}

    record Conditional(Span span, Expression condition, Expression whenTrue, Expression whenFalse)
            implements Expression {}

    /** CTL2's {@code first : second}, which gives the second if the first fails. */
    record Fallback(Span span, Expression first, Expression second) implements Expression {}

    record ListLiteral(Span span, List<Expression> elements) implements Expression {}

    record MapLiteral(Span span, List<Expression> keys, List<Expression> values) implements Expression {}

    record Template(Span span, List<Expression> parts) implements Expression {}

    record Lambda(Span span, List<Statement.Declare> parameters, Statement body) implements Expression {}

    /** Stands where an expression could not be read. */
    record Broken(Span span) implements Expression {}
}
