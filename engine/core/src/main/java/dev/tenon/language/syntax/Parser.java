package dev.tenon.language.syntax;

import dev.tenon.data.TenonException;
import dev.tenon.language.Resources;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.syntax.Statement.Block;
import dev.tenon.language.syntax.Statement.Case;
import dev.tenon.language.syntax.Statement.Evaluate;
import dev.tenon.language.syntax.Statement.If;
import dev.tenon.language.syntax.Statement.Jump;
import dev.tenon.language.syntax.Statement.Loop;
import dev.tenon.language.syntax.Statement.Return;
import dev.tenon.language.syntax.Statement.Switch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the statements that all spellings share. After a fault it goes on with the next statement. */
public abstract sealed class Parser permits ScriptParser, RustParser, Ctl2Parser {
    private static final int MOST_FAULTS = 100;

    final TokenCursor in;
    final ExpressionParser expressions;

    private final Sources sources;
    private final Resources resources;

    Parser(TokenCursor in, Sources sources, Resources resources) {
        this.in = in;
        this.sources = sources;
        this.resources = resources;
        this.expressions = new ExpressionParser(in, this);
    }

    /** The top-level statements; what is wrong with them is added to {@code faults}. */
    public static List<Statement> parse(Sources sources, Spelling spelling, Resources resources, List<Fault> faults) {
        if (sources.code().length() > Sources.LONGEST) {
            faults.add(new Fault(new Span(0, 0), "the code is longer than " + Sources.LONGEST + " characters"));
            return List.of();
        }
        return of(new TokenCursor(sources.code(), spelling, 0, faults), sources, resources)
                .statementsUntil();
    }

    private static Parser of(TokenCursor in, Sources sources, Resources resources) {
        return switch (in.spelling) {
            case DEFAULT -> new ScriptParser(in, sources, resources);
            case PSEUDO_RUST -> new RustParser(in, sources, resources);
            case CTL2 -> new Ctl2Parser(in, sources, resources);
        };
    }

    /** The rest of an {@code import}: the statements of its file, which is in the same spelling and is read only once. */
    final Statement imported(Token first) {
        if (in.peek().kind() != Token.Kind.STRING) {
            throw in.expected("a file name in quotes");
        }
        String url = in.next().text();
        Span span = in.from(first.start());
        terminator();
        if (sources.has(url)) {
            return new Block(span, List.of(), false);
        }
        try {
            String text = resources.importedCode(url);
            TokenCursor other = new TokenCursor(text, in.spelling, sources.add(url, text, span), in.faults);
            other.depth = in.depth;
            return new Block(span, of(other, sources, resources).statementsUntil(), false);
        } catch (TenonException e) {
            throw new Fault(span, e.getMessage());
        }
    }

    /** A statement that only this spelling has, or null if none starts here. */
    abstract @Nullable Statement ownStatement();

    /** The condition of an {@code if} or a loop. */
    Expression condition() {
        in.expect("(");
        Expression condition = expressions.expression();
        in.close(")");
        return condition;
    }

    Expression lambda() {
        throw in.expected("a value");
    }

    /** A semicolon, which may be left out at the end of a line or a block. */
    void terminator() {
        if (!in.accept(";") && !in.at("}") && !in.atEnd() && !in.peek().startsLine()) {
            in.report(in.expected(";"));
            in.skipStatement(-1);
        }
    }

    final List<Statement> statementsUntil(String... closings) {
        List<Statement> statements = new ArrayList<>();
        while (!in.atEnd() && !atAny(closings) && in.faults.size() < MOST_FAULTS) {
            int began = in.position();
            int depth = in.depth;
            try {
                statements.add(statement());
            } catch (Fault fault) {
                in.report(fault);
                in.depth = depth;
                in.skipStatement(began);
            }
        }
        return statements;
    }

    private boolean atAny(String... words) {
        for (String word : words) {
            if (in.at(word)) {
                return true;
            }
        }
        return false;
    }

    final Statement statement() {
        in.descend();
        Statement own = ownStatement();
        Statement statement = own == null ? sharedStatement() : own;
        in.depth--;
        return statement;
    }

    private Statement sharedStatement() {
        Token first = in.peek();
        if (in.at("{")) {
            return block();
        }
        if (in.accept(";")) {
            return new Block(first.span(), List.of(), false);
        }
        if (in.accept("if")) {
            Expression condition = condition();
            Statement whenTrue = statement();
            return new If(first.span(), condition, whenTrue, in.accept("else") ? statement() : null);
        }
        if (in.accept("while")) {
            return new Loop(first.span(), condition(), true, List.of(), statement());
        }
        if (in.accept("do")) {
            Statement body = statement();
            in.expect("while");
            Loop loop = new Loop(first.span(), condition(), false, List.of(), body);
            in.accept(";");
            return loop;
        }
        if (in.accept("switch")) {
            return switchBody(first, condition());
        }
        if (in.accept("break") || in.accept("continue")) {
            terminator();
            return new Jump(first.span(), first.is("continue"));
        }
        if (in.accept("return")) {
            boolean bare = in.at(";")
                    || in.at("}")
                    || (in.spelling == Spelling.DEFAULT && in.peek().startsLine());
            Expression value = bare ? null : expressions.withFallback();
            terminator();
            return new Return(first.span(), value);
        }
        Expression expression = expressions.expression();
        if (in.at(":") && expression instanceof Expression.Name) {
            throw Fault.unsupported(first.span(), "a label");
        }
        terminator();
        return new Evaluate(in.from(first.start()), expression);
    }

    final Block block() {
        int start = in.peek().start();
        in.expect("{");
        List<Statement> statements = statementsUntil("}");
        in.close("}");
        return new Block(in.from(start), statements, true);
    }

    private Statement switchBody(Token first, Expression value) {
        in.expect("{");
        List<Case> cases = new ArrayList<>();
        while (in.at("case") || in.at("default")) {
            Expression label = in.next().is("case") ? expressions.expression() : null;
            in.close(":");
            cases.add(new Case(label, statementsUntil("case", "default", "}")));
        }
        in.close("}");
        return new Switch(first.span(), value, cases);
    }

    /** The rest of a three-part {@code for}, after its opening bracket. */
    final Statement countingLoop(Token first) {
        Statement start = statement();
        Expression condition = in.at(";") ? null : expressions.expression();
        in.expect(";");
        List<Expression> updates = in.listUntil(")", expressions::expression);
        return new Block(
                first.span(), List.of(start, new Loop(first.span(), condition, true, updates, statement())), true);
    }

    /** The value after a declared name, if any. A faulty value still leaves the name declared. */
    final @Nullable Expression initialValue() {
        if (!in.accept("=")) {
            return null;
        }
        int depth = in.depth;
        try {
            return expressions.withFallback();
        } catch (Fault fault) {
            in.report(fault);
            in.depth = depth;
            return new Expression.Broken(fault.span());
        }
    }

    /** The body of a lambda: a block, or one expression that is its result. */
    final Statement lambdaBody() {
        if (in.at("{")) {
            return block();
        }
        Expression value = expressions.expression();
        return new Return(value.span(), value);
    }
}
