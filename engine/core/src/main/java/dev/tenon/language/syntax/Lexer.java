package dev.tenon.language.syntax;

import dev.tenon.data.Values;
import dev.tenon.language.Spelling;
import dev.tenon.language.syntax.Token.Kind;
import java.time.DateTimeException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Splits code into tokens. It never fails: what it cannot read becomes an invalid token. */
public final class Lexer {
    private static final List<String> CTL2_WORD_OPERATORS =
            List.of(".eq.", ".ne.", ".lt.", ".le.", ".gt.", ".ge.", ".regex.");
    private static final List<String> CTL2_SYMBOLS = List.of("<>", "=<", "~=", "?=", ":=");
    private static final List<String> SCRIPT_SYMBOLS = List.of(
            ">>>", "===", "!==", "...", "..=", "**=", "??=", "||=", "&&=", "**", "??", "?.", "<<", ">>", "..", "::",
            "|=", "&=", "^=");
    private static final List<String> SYMBOLS =
            List.of("==", "!=", "<=", ">=", "=>", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", ".*");
    private static final String SINGLE_SYMBOLS = "(){}[];,.:?+-*/%=<>!&|^~#";
    private static final Set<String> WORDS_BEFORE_VALUES = Set.of("return", "case", "of", "in", "else", "typeof");

    private final String code;
    private final Spelling spelling;
    private final int base;
    private final List<Token> tokens = new ArrayList<>();
    /** For each open brace, whether it began an expression in a template. */
    private final Deque<Boolean> braces = new ArrayDeque<>();

    private @Nullable Token previous;
    private boolean startsLine = true;
    private int start;
    private int at;

    private Lexer(String code, Spelling spelling, int base) {
        this.code = code;
        this.spelling = spelling;
        this.base = base;
    }

    /** Every token, comments included, then one of kind {@code END}. Offsets start at {@code base}. */
    public static List<Token> tokens(String code, Spelling spelling, int base) {
        Lexer lexer = new Lexer(code, spelling, base);
        while (lexer.at < code.length()) {
            lexer.start = lexer.at;
            lexer.next();
        }
        lexer.start = code.length();
        lexer.at = code.length();
        lexer.add(Kind.END, "", null);
        return lexer.tokens;
    }

    private void next() {
        char c = code.charAt(at);
        if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF') {
            startsLine |= c == '\n' || c == '\r';
            at++;
        } else if (c == '/' && (peek(1) == '/' || peek(1) == '*')) {
            comment();
        } else if (c == '$') {
            port();
        } else if (Character.isLetter(c) || c == '_') {
            add(Kind.NAME, word(), null);
        } else if (isDigit(c) || (c == '.' && isDigit(peek(1)) && !afterValue())) {
            number();
        } else if (c == '"' || c == '\'') {
            string(Kind.STRING);
        } else if (spelling == Spelling.DEFAULT && c == '`') {
            template();
        } else if (c == '}' && Boolean.TRUE.equals(braces.poll())) {
            template();
        } else if (c == '/' && spelling != Spelling.CTL2 && !afterValue()) {
            regex();
        } else {
            symbol(c);
        }
    }

    private void comment() {
        if (peek(1) == '/') {
            while (at < code.length() && peek(0) != '\n' && peek(0) != '\r') {
                at++;
            }
        } else {
            int end = code.indexOf("*/", at + 2);
            at = end < 0 ? code.length() : end + 2;
            if (end < 0) {
                add(Kind.INVALID, "this comment is never closed", null);
                return;
            }
        }
        tokens.add(new Token(Kind.COMMENT, "", null, base + start, base + at, startsLine));
    }

    private void port() {
        at++;
        if (peek(0) == '"') {
            string(Kind.PORT);
        } else if (peek(0) == '{' && code.indexOf('}', at) > 0) {
            at = code.indexOf('}', at) + 1;
            add(Kind.INVALID, "the parameter " + Values.quoted(code.substring(start, at)) + " is not defined", null);
        } else {
            add(Kind.PORT, word(), null);
        }
    }

    private String word() {
        int from = at;
        while (Character.isLetterOrDigit(peek(0)) || peek(0) == '_') {
            at++;
        }
        return code.substring(from, at);
    }

    private void number() {
        boolean position = previous != null && previous.is(".") && isDigit(peek(0));
        at = position ? NumberLiterals.digitsEnd(code, at) : NumberLiterals.end(code, at, spelling);
        String text = code.substring(start, at);
        try {
            add(Kind.LITERAL, text, NumberLiterals.value(text, spelling));
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            add(Kind.INVALID, Values.quoted(text) + " is not a valid number or date", null);
        }
    }

    private void string(Kind kind) {
        char quote = code.charAt(at++);
        boolean raw = quote == '\'' && spelling == Spelling.CTL2;
        StringBuilder text = new StringBuilder();
        while (peek(0) != quote) {
            if (at >= code.length() || peek(0) == '\n') {
                add(Kind.INVALID, "this text has no closing quote", null);
                return;
            }
            if (raw && peek(0) == '\\' && peek(1) != '\n' && at + 1 < code.length()) {
                text.append(peek(1) == '\'' || peek(1) == 'u' ? "" : "\\").append(peek(1));
                at += 2;
            } else {
                character(text);
            }
        }
        at++;
        add(kind, text.toString(), text.toString());
    }

    private void template() {
        at++;
        StringBuilder text = new StringBuilder();
        while (peek(0) != '`' && !code.startsWith("${", at)) {
            if (at >= code.length()) {
                add(Kind.INVALID, "this template has no closing `", null);
                return;
            }
            character(text);
        }
        boolean ends = peek(0) == '`';
        at += ends ? 1 : 2;
        if (!ends) {
            braces.push(true);
        }
        add(ends ? Kind.TEMPLATE_END : Kind.TEMPLATE_PART, text.toString(), null);
    }

    private void character(StringBuilder text) {
        char c = code.charAt(at++);
        if (c != '\\' || at == code.length()) {
            text.append(c);
            return;
        }
        char escape = code.charAt(at++);
        int simple = "nrtfb0v".indexOf(escape);
        if (simple >= 0) {
            text.append("\n\r\t\f\b\0\013".charAt(simple));
        } else if (!codePoint(escape, text) && escape != '\n') {
            text.append(spelling == Spelling.CTL2 && "\\\"'".indexOf(escape) < 0 ? "\\" : "")
                    .append(escape);
        }
    }

    private boolean codePoint(char escape, StringBuilder text) {
        boolean braced = escape == 'u' && peek(0) == '{';
        int wanted = braced ? 6 : escape == 'u' ? 4 : escape == 'x' ? 2 : 0;
        int first = braced ? 1 : 0;
        int digits = 0;
        int value = 0;
        while (digits < wanted && Character.digit(peek(first + digits), 16) >= 0) {
            value = value * 16 + Character.digit(peek(first + digits++), 16);
        }
        boolean whole = braced ? peek(first + digits) == '}' : digits == wanted;
        if (digits == 0 || !whole || !Character.isValidCodePoint(value)) {
            return false;
        }
        at += digits + 2 * first;
        text.appendCodePoint(value);
        return true;
    }

    private void regex() {
        boolean inClass = false;
        for (at++; inClass || peek(0) != '/'; at++) {
            if (at >= code.length() || peek(0) == '\n') {
                at = Math.min(at, code.length());
                add(Kind.INVALID, "this regular expression has no closing /", null);
                return;
            }
            inClass = peek(0) == '[' || (inClass && peek(0) != ']');
            at += peek(0) == '\\' ? 1 : 0;
        }
        String pattern = code.substring(start + 1, at++);
        add(Kind.REGEX, pattern, word());
    }

    private void symbol(char c) {
        boolean matched = spelling == Spelling.CTL2
                ? match(CTL2_WORD_OPERATORS) || match(CTL2_SYMBOLS)
                : (spelling == Spelling.PSEUDO_RUST && match(List.of("->")))
                        || (!(c == '?' && peek(1) == '.' && isDigit(peek(2))) && match(SCRIPT_SYMBOLS));
        if (matched || match(SYMBOLS)) {
            return;
        }
        at += Character.charCount(code.codePointAt(at));
        String text = code.substring(start, at);
        if (c == '{') {
            braces.push(false);
        }
        if (SINGLE_SYMBOLS.indexOf(c) >= 0) {
            add(Kind.SYMBOL, text, null);
        } else {
            add(Kind.INVALID, "the character " + text + " has no meaning here", null);
        }
    }

    private boolean match(List<String> symbols) {
        for (String symbol : symbols) {
            if (code.regionMatches(true, at, symbol, 0, symbol.length())) {
                at += symbol.length();
                add(Kind.SYMBOL, symbol, null);
                return true;
            }
        }
        return false;
    }

    /** Tells a division from a regular expression, and a field's position from a fraction. */
    private boolean afterValue() {
        return previous != null
                && switch (previous.kind()) {
                    case NAME -> !WORDS_BEFORE_VALUES.contains(previous.text());
                    case SYMBOL -> previous.is(")") || previous.is("]") || previous.is("++") || previous.is("--");
                    default -> previous.kind() != Kind.TEMPLATE_PART;
                };
    }

    private void add(Kind kind, String text, @Nullable Object value) {
        previous = new Token(kind, text, value, base + start, base + at, startsLine);
        tokens.add(previous);
        startsLine = false;
    }

    private char peek(int ahead) {
        return at + ahead < code.length() ? code.charAt(at + ahead) : '\0';
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
