package dev.tenon.language.syntax;

import dev.tenon.language.Resources;
import dev.tenon.language.Span;
import dev.tenon.language.syntax.Expression.Binary;
import dev.tenon.language.syntax.Expression.Increment;
import dev.tenon.language.syntax.Expression.Lambda;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Statement.Block;
import dev.tenon.language.syntax.Statement.Declare;
import dev.tenon.language.syntax.Statement.Definition;
import dev.tenon.language.syntax.Statement.Evaluate;
import dev.tenon.language.syntax.Statement.ForEach;
import dev.tenon.language.syntax.Statement.If;
import dev.tenon.language.syntax.Statement.Loop;
import dev.tenon.language.syntax.Statement.Mutability;
import dev.tenon.language.syntax.Statement.Return;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The statements of PseudoRust. */
final class RustParser extends Parser {
    private static final Set<String> UNSUPPORTED =
            Set.of("struct", "enum", "impl", "trait", "use", "mod", "unsafe", "#");

    /** Where each statement with a semicolon ends; one without is the value of its block. */
    private final BitSet terminated = new BitSet();

    RustParser(TokenCursor in, Sources sources, Resources resources) {
        super(in, sources, resources);
    }

    @Override
    @Nullable
    Statement ownStatement() {
        in.accept("pub");
        Token first = in.peek();
        if (first.is(first.text()) && UNSUPPORTED.contains(first.text())) {
            throw Fault.unsupported(first.span(), first.is("#") ? "an attribute" : first.text());
        }
        if (in.accept("fn")) {
            Token name = in.name();
            in.expect("(");
            List<Declare> parameters = in.listUntil(")", this::variable);
            TypeName result = in.accept("->") ? type() : null;
            Statement body = block();
            return new Definition(
                    name.span(), name.text(), parameters, result, result == null ? body : returning(body));
        }
        if (in.accept("let") || in.accept("static") || in.accept("const")) {
            Declare declare = variable();
            terminator();
            return declare;
        }
        if (in.accept("loop")) {
            return new Loop(first.span(), null, true, List.of(), block());
        }
        return in.accept("for") ? forLoop(first) : null;
    }

    @Override
    Expression condition() {
        if (in.at("let")) {
            throw Fault.unsupported(in.peek().span(), "a pattern in a condition");
        }
        return expressions.expression();
    }

    @Override
    void terminator() {
        if (in.at(";")) {
            terminated.set(in.peek().end());
        }
        super.terminator();
    }

    @Override
    Expression lambda() {
        int start = in.next().start();
        List<Declare> parameters = in.listUntil("|", this::variable);
        Statement body = returning(lambdaBody());
        return new Lambda(in.from(start), parameters, body);
    }

    private Declare variable() {
        in.accept("&");
        boolean mutable = in.accept("mut");
        Token name = in.name();
        TypeName type = in.accept(":") ? type() : null;
        Expression value = initialValue();
        boolean later = value == null && in.at(";");
        return new Declare(
                name.span(), mutable || later ? Mutability.MUTABLE : Mutability.CONSTANT, type, name.text(), value);
    }

    private TypeName type() {
        in.descend();
        in.accept("&");
        in.accept("mut");
        Token name = in.name();
        List<TypeName> arguments = new ArrayList<>();
        if (in.accept("<")) {
            do {
                arguments.add(type());
            } while (in.accept(","));
            in.closeAngle();
        }
        in.depth--;
        boolean optional = name.is("Option") && arguments.size() == 1;
        return optional ? arguments.get(0) : new TypeName(name.span(), RustNames.typeName(name.text()), arguments);
    }

    private Statement forLoop(Token first) {
        List<Declare> variables = in.accept("(") ? in.listUntil(")", this::variable) : List.of(variable());
        in.expect("in");
        Expression source = expressions.expression();
        if (variables.isEmpty() || variables.size() > 2) {
            throw Fault.unsupported(first.span(), "a pattern other than (key, value)");
        }
        if (!in.at("..") && !in.at("..=")) {
            return new ForEach(first.span(), variables, false, source, block());
        }
        String comparison = in.next().is("..") ? "<" : "<=";
        Name counter = new Name(variables.get(0).span(), variables.get(0).name());
        Name end = new Name(first.span(), "..");
        Span span = first.span();
        return new Block(
                span,
                List.of(
                        new Declare(span, Mutability.CONSTANT, null, end.name(), expressions.expression()),
                        new Declare(counter.span(), Mutability.MUTABLE, null, counter.name(), source),
                        new Loop(
                                span,
                                new Binary(span, comparison, counter, end),
                                true,
                                List.of(new Increment(span, "+", true, counter)),
                                block())),
                true);
    }

    /** The statement with its closing expression, if it has one, turned into a return. */
    private Statement returning(Statement statement) {
        if (statement instanceof Evaluate last && !terminated.get(last.span().end())) {
            return new Return(last.span(), last.expression());
        }
        if (statement instanceof If choice && choice.whenFalse() != null) {
            return new If(
                    choice.span(), choice.condition(), returning(choice.whenTrue()), returning(choice.whenFalse()));
        }
        if (statement instanceof Block block && !block.statements().isEmpty()) {
            List<Statement> statements = new ArrayList<>(block.statements());
            statements.add(returning(statements.remove(statements.size() - 1)));
            return new Block(block.span(), statements, true);
        }
        return statement;
    }
}
