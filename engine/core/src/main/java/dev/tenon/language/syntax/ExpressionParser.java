package dev.tenon.language.syntax;

import dev.tenon.language.Side;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.syntax.Expression.Assign;
import dev.tenon.language.syntax.Expression.Binary;
import dev.tenon.language.syntax.Expression.Call;
import dev.tenon.language.syntax.Expression.Conditional;
import dev.tenon.language.syntax.Expression.Fallback;
import dev.tenon.language.syntax.Expression.Increment;
import dev.tenon.language.syntax.Expression.Index;
import dev.tenon.language.syntax.Expression.ListLiteral;
import dev.tenon.language.syntax.Expression.Literal;
import dev.tenon.language.syntax.Expression.MapLiteral;
import dev.tenon.language.syntax.Expression.Member;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Expression.Port;
import dev.tenon.language.syntax.Expression.RegexLiteral;
import dev.tenon.language.syntax.Expression.Template;
import dev.tenon.language.syntax.Expression.Unary;
import dev.tenon.language.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the expressions of all three spellings. */
final class ExpressionParser {
    private static final Set<String> ASSIGNMENTS =
            Set.of("=", ":=", "+=", "-=", "*=", "/=", "%=", "**=", "??=", "||=", "&&=", "|=", "&=", "^=");
    private static final Set<String> UNSUPPORTED_WORDS =
            Set.of("typeof", "await", "async", "yield", "this", "class", "super", "void", "import", "export", "with");
    private static final int POWER = 12;

    private final TokenCursor in;
    private final Parser statements;
    private final boolean ctl2;
    private final boolean rust;

    ExpressionParser(TokenCursor in, Parser statements) {
        this.in = in;
        this.statements = statements;
        this.ctl2 = in.spelling == Spelling.CTL2;
        this.rust = in.spelling == Spelling.PSEUDO_RUST;
    }

    Expression expression() {
        in.descend();
        Expression result = conditional();
        int start = result.span().start();
        if (in.peek().kind() == Kind.SYMBOL && ASSIGNMENTS.contains(in.peek().text())) {
            String symbol = in.next().text();
            Expression value = withFallback();
            String operator = symbol.equals(":=") ? "" : symbol.substring(0, symbol.length() - 1);
            result = new Assign(in.from(start), operator, result, value);
        }
        in.depth--;
        return result;
    }

    /** The value of an assignment or a declaration, where CTL2 allows {@code a : b}. */
    Expression withFallback() {
        Expression first = expression();
        if (!ctl2 || !in.accept(":")) {
            return first;
        }
        in.descend();
        Expression second = withFallback();
        in.depth--;
        return new Fallback(in.from(first.span().start()), first, second);
    }

    private Expression conditional() {
        int start = in.peek().start();
        Expression condition = binary(1);
        if (!in.accept("?")) {
            return condition;
        }
        Expression whenTrue = expression();
        in.expect(":");
        Expression whenFalse = expression();
        return new Conditional(in.from(start), condition, whenTrue, whenFalse);
    }

    private Expression binary(int loosest) {
        int start = in.peek().start();
        int depth = in.depth;
        Expression left = unary();
        for (String operator = operator(); precedence(operator) >= loosest; operator = operator()) {
            in.descend();
            Token written = in.next();
            if (operator.equals("instanceof")) {
                throw Fault.unsupported(written.span(), "instanceof");
            }
            int level = precedence(operator);
            Expression right = binary(level == POWER ? level : level + 1);
            left = new Binary(in.from(start), operator, left, right);
        }
        in.depth = depth;
        return left;
    }

    private String operator() {
        Token token = in.peek();
        if (token.kind() != Kind.SYMBOL && token.kind() != Kind.NAME) {
            return "";
        }
        return switch (token.text()) {
            case "or", "OR" -> "||";
            case "and", "AND" -> "&&";
            case "===", ".eq." -> "==";
            case "!==", "<>", ".ne." -> "!=";
            case ".lt." -> "<";
            case ".le.", "=<" -> "<=";
            case ".gt." -> ">";
            case ".ge." -> ">=";
            case "=>" -> ctl2 ? ">=" : "";
            case ".regex." -> "~=";
            case "in" -> in.spelling == Spelling.DEFAULT ? "in" : "";
            default -> token.text();
        };
    }

    private static int precedence(String operator) {
        return switch (operator) {
            case "??" -> 1;
            case "||" -> 2;
            case "&&" -> 3;
            case "|" -> 4;
            case "^" -> 5;
            case "&" -> 6;
            case "==", "!=" -> 7;
            case "<", "<=", ">", ">=", "~=", "?=", "in", "instanceof" -> 8;
            case "<<", ">>", ">>>" -> 9;
            case "+", "-" -> 10;
            case "*", "/", "%" -> 11;
            case "**" -> POWER;
            default -> 0;
        };
    }

    private Expression unary() {
        Token token = in.peek();
        boolean not = token.is("!") || token.is("not") || token.is("NOT");
        boolean step = token.is("++") || token.is("--");
        boolean borrow = rust && (token.is("&") || token.is("*"));
        boolean delete = token.is("delete") && !ctl2;
        if (!not && !step && !borrow && !delete && !token.is("-") && !token.is("+") && !token.is("~")) {
            return postfix();
        }
        in.descend();
        in.next();
        if (borrow) {
            in.accept("mut");
        }
        Expression operand = unary();
        in.depth--;
        Span span = in.from(token.start());
        if (step) {
            return new Increment(span, token.text().substring(1), true, operand);
        }
        return borrow ? operand : new Unary(span, not ? "!" : token.text(), operand);
    }

    private Expression postfix() {
        int start = in.peek().start();
        int depth = in.depth;
        Expression target = primary();
        boolean optional = false;
        while (true) {
            in.descend();
            Token token = in.peek();
            optional |= token.is("?.");
            if (token.is("?.") && in.peek(1).is("[")) {
                in.next();
            } else if (in.accept(".") || in.accept("?.")) {
                target = member(target, start, optional);
            } else if (in.accept(".*")) {
                target = new Member(in.from(start), target, "*", token.span());
            } else if (token.is("[") && (ctl2 || !token.startsLine()) && in.accept("[")) {
                Expression index = expression();
                in.close("]");
                target = new Index(in.from(start), target, index, optional);
            } else if ((token.is("++") || token.is("--")) && !token.startsLine()) {
                target = new Increment(
                        new Span(start, in.next().end()), token.text().substring(1), false, target);
            } else if (rust && in.accept("as")) {
                Token type = in.name();
                target = new Call(in.from(start), null, RustNames.cast(type), type.span(), List.of(target));
            } else if (token.is("(") && !token.startsLine()) {
                throw Fault.unsupported(token.span(), "calling the result of an expression");
            } else {
                in.depth = depth;
                return target;
            }
        }
    }

    private Expression member(Expression target, int start, boolean optional) {
        Token name = in.peek().kind() == Kind.LITERAL ? in.next() : in.name();
        if (!in.accept("(")) {
            return new Member(in.from(start), target, name.text(), name.span(), optional);
        }
        List<Expression> arguments = arguments();
        Call call = new Call(in.from(start), target, name.text(), name.span(), arguments);
        return rust ? RustNames.method(call, target) : call;
    }

    private List<Expression> arguments() {
        return in.listUntil(")", this::expression);
    }

    private Expression primary() {
        Token token = in.peek();
        switch (token.kind()) {
            case LITERAL, STRING -> {
                return new Literal(in.next().span(), token.value());
            }
            case REGEX -> {
                return new RegexLiteral(in.next().span(), token.text(), String.valueOf(token.value()));
            }
            case TEMPLATE_PART, TEMPLATE_END -> {
                return template();
            }
            case PORT -> {
                return port();
            }
            default -> {}
        }
        if (in.spelling == Spelling.DEFAULT && (token.is("function") || atArrow())) {
            return statements.lambda();
        }
        if (rust && token.is("|")) {
            return statements.lambda();
        }
        if (token.kind() == Kind.NAME) {
            return named();
        }
        if (in.accept("(")) {
            Expression inner = withFallback();
            in.close(")");
            return inner;
        }
        if (in.accept("[")) {
            return list(token);
        }
        if (!rust && in.accept("{")) {
            return map(token);
        }
        if (in.spelling == Spelling.DEFAULT && in.accept("...")) {
            Expression list = expression();
            return new Unary(in.from(token.start()), "...", list);
        }
        throw in.expected("a value");
    }

    private boolean atArrow() {
        if (!in.at("(")) {
            return in.peek().kind() == Kind.NAME && in.peek(1).is("=>");
        }
        int ahead = 1;
        while (!in.peek(ahead).is(")")
                && !in.peek(ahead).is("(")
                && in.peek(ahead).kind() != Kind.END) {
            ahead++;
        }
        return in.peek(ahead).is(")") && in.peek(ahead + 1).is("=>");
    }

    private Expression list(Token first) {
        List<Expression> elements = in.listUntil("]", this::expression);
        return new ListLiteral(in.from(first.start()), elements);
    }

    private Expression map(Token first) {
        List<Expression> keys = new ArrayList<>();
        List<Expression> values = in.listUntil("}", () -> {
            Token key = in.peek();
            if (in.at("...")) {
                throw Fault.unsupported(key.span(), "spreading into an object");
            }
            if (in.accept("[")) {
                keys.add(expression());
                in.expect("]");
            } else {
                keys.add(key.kind() == Kind.NAME ? new Literal(in.next().span(), key.text()) : primary());
            }
            if (key.kind() == Kind.NAME && (in.at(",") || in.at("}"))) {
                return new Name(key.span(), key.text());
            }
            in.expect(":");
            return expression();
        });
        return new MapLiteral(in.from(first.start()), keys, values);
    }

    private Expression template() {
        int start = in.peek().start();
        List<Expression> parts = new ArrayList<>();
        while (in.peek().kind() == Kind.TEMPLATE_PART) {
            parts.add(new Literal(in.peek().span(), in.next().text()));
            parts.add(expression());
        }
        if (in.peek().kind() != Kind.TEMPLATE_END) {
            throw in.expected("}");
        }
        parts.add(new Literal(in.peek().span(), in.next().text()));
        return new Template(in.from(start), parts);
    }

    private Expression port() {
        Token token = in.next();
        boolean quoted = token.value() != null;
        Side side = quoted
                ? null
                : token.text().equals("in") ? Side.INPUT : token.text().equals("out") ? Side.OUTPUT : null;
        if (side == null) {
            Port port = new Port(token.span(), null, quoted ? "0" : token.text());
            return quoted ? new Index(token.span(), port, new Literal(token.span(), token.text())) : port;
        }
        String port = "0";
        Token second = in.peek(1);
        if (in.at("[") && second.kind() != Kind.STRING) {
            in.next();
            if (!(second.value() instanceof Integer)) {
                throw in.expected("a port number");
            }
            port = in.next().text();
            in.expect("]");
        } else if (in.at(".")
                && (second.kind() == Kind.LITERAL
                        || (ctl2 && (in.peek(2).is(".") || in.peek(2).is(".*"))))) {
            in.next();
            port = in.next().text();
        }
        return new Port(in.from(token.start()), side, port);
    }

    private Expression named() {
        Token token = in.next();
        String name = token.text();
        if (name.equals("true") || name.equals("false")) {
            return new Literal(token.span(), name.equals("true"));
        }
        if (name.equals("null") || (!ctl2 && (name.equals("undefined") || name.equals("None")))) {
            return new Literal(token.span(), null);
        }
        if (in.spelling == Spelling.DEFAULT) {
            if (UNSUPPORTED_WORDS.contains(name)) {
                throw Fault.unsupported(token.span(), name);
            }
            name = name.equals("new") ? "new " + in.name().text() : name;
        }
        if (rust) {
            Expression special = rustForm(token);
            if (special != null) {
                return special;
            }
            while (in.accept("::")) {
                name = name + "::" + in.name().text();
            }
        }
        Span nameSpan = in.from(token.start());
        if (!in.accept("(")) {
            return new Name(nameSpan, name);
        }
        List<Expression> arguments = arguments();
        Call call = new Call(in.from(token.start()), null, name, nameSpan, arguments);
        return rust ? RustNames.function(call) : call;
    }

    private @Nullable Expression rustForm(Token token) {
        if (token.is("input") || token.is("output")) {
            String prefix = token.is("input") ? "in_" : "out_";
            String port = in.peek(1).text();
            boolean numbered = in.at(".")
                    && port.startsWith(prefix)
                    && port.length() > prefix.length()
                    && NumberLiterals.digitsEnd(port, prefix.length()) == port.length();
            if (numbered) {
                in.next();
                in.next();
            }
            return new Port(
                    in.from(token.start()),
                    token.is("input") ? Side.INPUT : Side.OUTPUT,
                    numbered ? port.substring(prefix.length()) : "0");
        }
        if (token.is("if")) {
            return rustConditional(token);
        }
        if (token.is("match")) {
            throw Fault.unsupported(token.span(), "match");
        }
        if (in.at("!") && (in.peek(1).is("[") || in.peek(1).is("("))) {
            in.next();
            List<Expression> arguments = in.listUntil(in.next().is("[") ? "]" : ")", this::expression);
            return RustNames.macro(token, in.from(token.start()), arguments);
        }
        return null;
    }

    private Expression rustConditional(Token first) {
        Expression condition = expression();
        Expression whenTrue = braced();
        in.expect("else");
        Expression whenFalse = in.at("if") ? expression() : braced();
        return new Conditional(in.from(first.start()), condition, whenTrue, whenFalse);
    }

    private Expression braced() {
        in.expect("{");
        Expression value = expression();
        in.expect("}");
        return value;
    }
}
