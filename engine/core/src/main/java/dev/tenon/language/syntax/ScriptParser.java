package dev.tenon.language.syntax;

import dev.tenon.language.Resources;
import dev.tenon.language.Span;
import dev.tenon.language.syntax.Expression.Call;
import dev.tenon.language.syntax.Expression.Index;
import dev.tenon.language.syntax.Expression.Lambda;
import dev.tenon.language.syntax.Expression.Literal;
import dev.tenon.language.syntax.Expression.Member;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Expression.Port;
import dev.tenon.language.syntax.Statement.Block;
import dev.tenon.language.syntax.Statement.Declare;
import dev.tenon.language.syntax.Statement.Definition;
import dev.tenon.language.syntax.Statement.Evaluate;
import dev.tenon.language.syntax.Statement.ForEach;
import dev.tenon.language.syntax.Statement.Mutability;
import dev.tenon.language.syntax.Statement.Try;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of the default spelling. */
final class ScriptParser extends Parser {
    /** @param rest whether it takes all further elements, as {@code ...rest} does */
    private record Part(Token key, Token variable, boolean rest) {}

    ScriptParser(TokenCursor in, Sources sources, Resources resources) {
        super(in, sources, resources);
    }

    @Override
    @Nullable
    Statement ownStatement() {
        Token first = in.peek();
        if (in.accept("function")) {
            if (in.at("*")) {
                throw Fault.unsupported(in.peek().span(), "a generator function");
            }
            Token name = in.name();
            return new Definition(name.span(), name.text(), parameters(), null, block());
        }
        if (in.accept("import")) {
            return imported(first);
        }
        if (atBinding(0)) {
            return declarations();
        }
        if (in.accept("for")) {
            in.expect("(");
            boolean visits = atBinding(0)
                    && (in.peek(1).is("[") || in.peek(2).is("of") || in.peek(2).is("in"));
            return visits ? forEach(first) : countingLoop(first);
        }
        if (in.accept("throw")) {
            Expression message = expressions.expression();
            if (message instanceof Call call
                    && call.name().endsWith("Error")
                    && call.arguments().size() == 1) {
                message = call.arguments().get(0);
            }
            terminator();
            return new Evaluate(
                    first.span(), new Call(first.span(), null, "raiseError", first.span(), List.of(message)));
        }
        return in.accept("try") ? tryCatch(first) : null;
    }

    @Override
    Expression lambda() {
        int start = in.peek().start();
        boolean arrow = !in.accept("function");
        List<Declare> parameters = in.at("(") ? parameters() : List.of(variable(Mutability.MUTABLE));
        if (arrow) {
            in.expect("=>");
        }
        Statement body = lambdaBody();
        return new Lambda(in.from(start), parameters, body);
    }

    private boolean atBinding(int ahead) {
        return in.peek(ahead).is("let")
                || in.peek(ahead).is("const")
                || in.peek(ahead).is("var");
    }

    private Mutability binding() {
        Token word = in.next();
        return word.is("const") ? Mutability.CONSTANT : word.is("var") ? Mutability.HOISTED : Mutability.MUTABLE;
    }

    private List<Declare> parameters() {
        in.expect("(");
        return in.listUntil(")", () -> variable(Mutability.MUTABLE));
    }

    private Declare variable(Mutability binding) {
        if (in.at("{") || in.at("[") || in.at("...")) {
            throw Fault.unsupported(in.peek().span(), in.at("...") ? "a rest parameter" : "destructuring in this form");
        }
        Token name = in.name();
        return new Declare(name.span(), binding, null, name.text(), initialValue());
    }

    private Statement declarations() {
        Span span = in.peek().span();
        Mutability binding = binding();
        List<Statement> all = new ArrayList<>();
        do {
            if (in.at("[") || in.at("{")) {
                destructure(binding, all);
                continue;
            }
            Declare declare = variable(binding);
            all.add(
                    declare.value() instanceof Lambda lambda
                            ? new Definition(declare.span(), declare.name(), lambda.parameters(), null, lambda.body())
                            : declare);
        } while (in.accept(","));
        terminator();
        return all.size() == 1 ? all.get(0) : new Block(span, all, false);
    }

    private void destructure(Mutability binding, List<Statement> into) {
        Token opening = in.next();
        Span span = opening.span();
        List<Part> parts = in.listUntil(opening.is("[") ? "]" : "}", () -> part(opening.is("{")));
        in.expect("=");
        Expression whole = expressions.expression();
        if (!(whole instanceof Port)) {
            into.add(new Declare(span, Mutability.CONSTANT, null, "[" + span.start() + "]", whole));
            whole = new Name(span, "[" + span.start() + "]");
        }
        for (int i = 0; i < parts.size(); i++) {
            Token key = parts.get(i).key;
            Token name = parts.get(i).variable;
            if (parts.get(i).rest && i < parts.size() - 1) {
                throw new Fault(name.span(), "..." + name.text() + " must come last");
            }
            Expression part = parts.get(i).rest
                    ? elementsFrom(i, whole, name.span())
                    : opening.is("[")
                            ? new Index(name.span(), whole, new Literal(span, i))
                            : new Member(key.span(), whole, key.text(), key.span());
            into.add(new Declare(name.span(), binding, null, name.text(), part));
        }
    }

    /** {@code [...whole].slice(first)} */
    private static Expression elementsFrom(int first, Expression whole, Span span) {
        Expression list = new Expression.ListLiteral(span, List.of(new Expression.Unary(span, "...", whole)));
        return new Call(span, list, "slice", span, List.of(new Literal(span, first)));
    }

    /** One item of a pattern: {@code name}, in brackets also {@code ...name}, and in braces also {@code key: name}. */
    private Part part(boolean inBraces) {
        boolean rest = !inBraces && in.accept("...");
        Token key = null;
        if (inBraces && in.peek(1).is(":")) {
            key = in.peek().kind() == Token.Kind.STRING ? in.next() : in.name();
            in.expect(":");
        }
        if (!in.peek(1).is(",") && !in.peek(1).is("]") && !in.peek(1).is("}")) {
            throw Fault.unsupported(in.peek().span(), "destructuring into anything but plain names");
        }
        Token variable = in.name();
        return new Part(key == null ? variable : key, variable, rest);
    }

    private Statement forEach(Token first) {
        Mutability binding = binding();
        List<Declare> variables =
                in.accept("[") ? in.listUntil("]", () -> variable(binding)) : List.of(variable(binding));
        boolean keys = in.accept("in");
        if (!keys) {
            in.expect("of");
        }
        Expression source = expressions.expression();
        in.close(")");
        if (variables.size() == 2
                && source instanceof Call call
                && call.name().equals("entries")
                && call.receiver() != null) {
            source = call.arguments().isEmpty()
                    ? call.receiver()
                    : call.arguments().get(0);
        }
        if (variables.isEmpty() || variables.size() > 2) {
            throw Fault.unsupported(first.span(), "destructuring other than [key, value]");
        }
        return new ForEach(first.span(), variables, keys, source, statement());
    }

    private Statement tryCatch(Token first) {
        Statement body = block();
        Try statement = null;
        if (in.accept("catch")) {
            List<Declare> error = in.at("(") ? parameters() : List.of();
            statement = new Try(first.span(), body, error.isEmpty() ? null : error.get(0), block());
        }
        if (statement == null || in.at("finally")) {
            throw in.at("finally") ? Fault.unsupported(in.peek().span(), "finally") : in.expected("catch");
        }
        return statement;
    }
}
