package dev.tenon.language.editing;

import dev.tenon.language.Spelling;
import dev.tenon.language.check.Constants;
import dev.tenon.language.editing.Editing.Highlight;
import dev.tenon.language.editing.Editing.Highlight.Kind;
import dev.tenon.language.syntax.Lexer;
import dev.tenon.language.syntax.Token;
import java.util.ArrayList;
import java.util.List;

/** Colours the lexer's tokens. */
final class Highlighter {
    private final Spelling spelling;
    private final List<String> keywords;
    private final List<Token> tokens;

    private Highlighter(String code) {
        this.spelling = Spelling.of(code);
        this.keywords = Keywords.of(spelling);
        this.tokens = Lexer.tokens(code, spelling, 0);
    }

    static List<Highlight> highlights(String code) {
        Highlighter highlighter = new Highlighter(code);
        List<Highlight> all = new ArrayList<>();
        for (int i = 0; i < highlighter.tokens.size() - 1; i++) {
            Token token = highlighter.tokens.get(i);
            all.add(new Highlight(highlighter.kind(i), token.start(), token.end()));
        }
        return all;
    }

    private Kind kind(int index) {
        Token token = tokens.get(index);
        return switch (token.kind()) {
            case COMMENT -> Kind.COMMENT;
            case LITERAL -> endsPort(index) || endsPort(index + 1) ? Kind.PORT : Kind.NUMBER;
            case STRING -> is(index - 1, "[") && endsPort(index - 2) ? Kind.FIELD : Kind.STRING;
            case REGEX, TEMPLATE_PART, TEMPLATE_END -> Kind.STRING;
            case PORT -> endsPort(index) ? Kind.PORT : Kind.FIELD;
            case SYMBOL -> Kind.OPERATOR;
            case NAME -> name(index, token.text());
            case INVALID, END -> Kind.INVALID;
        };
    }

    private Kind name(int index, String name) {
        if (endsPort(index)) {
            return Kind.PORT;
        }
        if (is(index - 1, ".") || is(index - 1, "?.")) {
            return is(index + 1, "(") ? Kind.FUNCTION : endsPort(index - 2) ? Kind.FIELD : Kind.NAME;
        }
        if (keywords.contains(name)) {
            return Kind.KEYWORD;
        }
        if (Keywords.LITERALS.contains(name) || Constants.RESULTS.contains(name)) {
            return Kind.CONSTANT;
        }
        if (Keywords.types(spelling).contains(name)) {
            return Kind.TYPE;
        }
        return is(index + 1, "(") || (spelling == Spelling.PSEUDO_RUST && is(index + 1, "!"))
                ? Kind.FUNCTION
                : Kind.NAME;
    }

    /** Whether this token can be the last of the like of {@code $in[0]}, {@code $in.0} or {@code input.in_0}. */
    private boolean endsPort(int index) {
        if (index < 0 || index >= tokens.size()) {
            return false;
        }
        Token token = tokens.get(index);
        if (token.is("]")) {
            return is(index - 2, "[")
                    && isSide(index - 3)
                    && tokens.get(index - 1).kind() == Token.Kind.LITERAL;
        }
        if (token.kind() == Token.Kind.PORT) {
            return token.value() == null
                    && (isSide(index) || token.text().chars().allMatch(Character::isDigit));
        }
        boolean numbered = token.kind() == Token.Kind.LITERAL
                || token.text().startsWith("in_")
                || token.text().startsWith("out_");
        return isSide(index) || (numbered && is(index - 1, ".") && isSide(index - 2));
    }

    private boolean isSide(int index) {
        if (index >= 0 && tokens.get(index).kind() == Token.Kind.PORT) {
            return tokens.get(index).text().equals("in")
                    || tokens.get(index).text().equals("out");
        }
        return spelling == Spelling.PSEUDO_RUST && (is(index, "input") || is(index, "output"));
    }

    private boolean is(int index, String word) {
        return index >= 0 && index < tokens.size() && tokens.get(index).is(word);
    }
}
