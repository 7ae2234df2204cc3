package dev.tenon.language.syntax;

import dev.tenon.data.Values;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A position in the tokens, and the faults met so far. */
final class TokenCursor {
    /** How deep code may nest; each link of a chain such as {@code a + b + c} or {@code else if} counts as a level. */
    static final int DEEPEST = 2000;

    final Spelling spelling;
    final List<Fault> faults;
    private final List<Token> tokens = new ArrayList<>();
    int depth;
    private int at;

    TokenCursor(String code, Spelling spelling, int base, List<Fault> faults) {
        this.spelling = spelling;
        this.faults = faults;
        for (Token token : Lexer.tokens(code, spelling, base)) {
            if (token.kind() != Kind.COMMENT) {
                tokens.add(token);
            }
        }
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.max(0, Math.min(at + ahead, tokens.size() - 1)));
    }

    Token next() {
        Token token = peek();
        at = Math.min(at + 1, tokens.size() - 1);
        return token;
    }

    boolean at(String word) {
        return peek().is(word);
    }

    boolean atEnd() {
        return peek().kind() == Kind.END;
    }

    boolean accept(String word) {
        boolean found = at(word);
        at += found ? 1 : 0;
        return found;
    }

    void expect(String word) {
        if (!accept(word)) {
            throw expected(word);
        }
    }

    /** Expects a closing symbol, but reads on without it, so that half-typed code still has a tree. */
    void close(String symbol) {
        if (!accept(symbol)) {
            report(expected(symbol));
        }
    }

    /** Accepts a {@code >}, also if it is half of {@code >>}. */
    void closeAngle() {
        Token token = peek();
        if (token.is(">>") || token.is(">>>")) {
            tokens.set(
                    at, new Token(Kind.SYMBOL, token.text().substring(1), null, token.start() + 1, token.end(), false));
        } else {
            expect(">");
        }
    }

    Token name() {
        if (peek().kind() != Kind.NAME) {
            throw expected("a name");
        }
        return next();
    }

    /** Items with commas between them, up to and including the closing symbol. */
    <T> List<T> listUntil(String closing, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        while (!at(closing)) {
            items.add(item.get());
            if (!accept(",")) {
                break;
            }
        }
        close(closing);
        return items;
    }

    /** From {@code start} to the end of the last token read. */
    Span from(int start) {
        return new Span(start, Math.max(start, peek(-1).end()));
    }

    void descend() {
        if (++depth > DEEPEST) {
            Fault fault = new Fault(peek().span(), "the code is nested more than " + DEEPEST + " levels deep");
            report(fault);
            at = tokens.size() - 1;
            throw fault;
        }
    }

    Fault expected(String what) {
        Token found = peek();
        String shown =
                switch (found.kind()) {
                    case END -> "the end of the code";
                    case PORT -> "$" + found.text();
                    default -> Values.quoted(found.text());
                };
        return new Fault(
                found.span(), found.kind() == Kind.INVALID ? found.text() : "expected " + what + " but found " + shown);
    }

    /** Keeps the first fault at each place. */
    void report(Fault fault) {
        boolean repeats = !faults.isEmpty()
                && (atEnd()
                        || faults.get(faults.size() - 1).span().start()
                                == fault.span().start());
        if (!repeats) {
            faults.add(fault);
        }
    }

    int position() {
        return at;
    }

    /** Moves past the rest of a faulty statement that began at this position. */
    void skipStatement(int began) {
        int open = 0;
        while (!atEnd() && (open > 0 || at == began || !(at("}") || peek().startsLine()))) {
            Token token = next();
            open += token.is("{") ? 1 : token.is("}") ? -1 : 0;
            if (open <= 0 && (token.is(";") || token.is("}"))) {
                return;
            }
        }
    }
}
