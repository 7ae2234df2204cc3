package dev.tenon.component.text;

import dev.tenon.language.Spelling;
import dev.tenon.language.syntax.Lexer;
import dev.tenon.language.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of {@link Attribute.Kind#FORMULAS}, where each line is {@code $field = expression}. */
public record Formulas(List<Line> lines) {
    /** @param expression one line of code, which may be faulty or empty */
    public record Line(String field, String expression) {
        /** What stands before the expression. */
        public String start() {
            return Spelling.shortReference(field) + " = ";
        }
    }

    public Formulas {
        lines = List.copyOf(lines);
    }

    /** Empty if some line is not a formula of its own, such as a comment. Blank lines are passed over. */
    public static Optional<Formulas> parse(String text) {
        List<Line> lines = new ArrayList<>();
        for (String line : text.lines().filter(line -> !line.isBlank()).toList()) {
            List<Token> tokens = Lexer.tokens(line, Spelling.DEFAULT, 0);
            if (tokens.get(0).kind() != Token.Kind.PORT || !tokens.get(1).is("=")) {
                return Optional.empty();
            }
            String rest = line.substring(tokens.get(1).end());
            lines.add(new Line(tokens.get(0).text(), rest.startsWith(" ") ? rest.substring(1) : rest));
        }
        return Optional.of(new Formulas(lines));
    }

    /** The text with each {@code $from} replaced, on both sides of any {@code =}. It need not be one that {@link #parse} takes. */
    public static String renamed(String text, String from, String to) {
        StringBuilder renamed = new StringBuilder();
        int copied = 0;
        for (Token token : Lexer.tokens(text, Spelling.DEFAULT, 0)) {
            if (token.kind() == Token.Kind.PORT
                    && token.text().equals(from)
                    && (token.value() != null || !from.matches("in|out"))) {
                renamed.append(text, copied, token.start()).append(Spelling.shortReference(to));
                copied = token.end();
            }
        }
        return renamed.append(text, copied, text.length()).toString();
    }

    /** These formulas and one more after them. */
    public Formulas with(Line last) {
        return new Formulas(Stream.concat(lines.stream(), Stream.of(last)).toList());
    }

    public String text() {
        return lines.stream().map(line -> line.start() + line.expression).collect(Collectors.joining("\n"));
    }
}
