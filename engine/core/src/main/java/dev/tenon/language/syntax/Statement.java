package dev.tenon.language.syntax;

import dev.tenon.language.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as written. */
public sealed interface Statement {
    Span span();

    /** How a variable is declared. */
    enum Mutability {
        CONSTANT,
        MUTABLE,
        /** JavaScript's {@code var}, which belongs to the whole function. */
        HOISTED
    }

    /** A variable, or a parameter with its default. The span is that of the name. */
    record Declare(
            Span span,
            Mutability binding,
            @Nullable TypeName type,
            String name,
            @Nullable Expression value) implements Statement {}

    record Evaluate(Span span, Expression expression) implements Statement {}

    /** Without a scope of its own, it stands for several declarations in one statement. */
    record Block(Span span, List<Statement> statements, boolean scoped) implements Statement {}

    record If(
            Span span,
            Expression condition,
            Statement whenTrue,
            @Nullable Statement whenFalse) implements Statement {}

    record Loop(Span span, @Nullable Expression condition, boolean testsFirst, List<Expression> updates, Statement body)
            implements Statement {}

    /** Visits values, or keys if {@code keys}; with two variables, both. */
    record ForEach(Span span, List<Declare> variables, boolean keys, Expression source, Statement body)
            implements Statement {}

    record Switch(Span span, Expression value, List<Case> cases) implements Statement {}

    /** The label is null for {@code default}. */
    record Case(@Nullable Expression label, List<Statement> body) {}

    record Jump(Span span, boolean continues) implements Statement {}

    record Return(Span span, @Nullable Expression value) implements Statement {}

    record Try(Span span, Statement body, @Nullable Declare error, Statement handler) implements Statement {}

    /** The span is that of the name. */
    record Definition(
            Span span,
            String name,
            List<Declare> parameters,
            @Nullable TypeName result,
            Statement body) implements Statement {}
}
