package dev.tenon.component.text;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.FieldType;
import dev.tenon.language.Side;
import dev.tenon.language.Spelling;
import dev.tenon.language.syntax.Lexer;
import dev.tenon.language.syntax.Token;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Attribute.Kind#EXPRESSION} as rows of field, operator and value, such as {@code $qty > 5 && $city == "Hull"}.
 *
 * @param all whether every row must hold, or just one
 */
public record Conditions(boolean all, List<Row> rows) {
    private static final String FIELD = "F";
    private static final String VALUE = "V";
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,100}(\\.\\d{1,100})?");

    /** How a field is tested. In its code, {@code F} stands for the field and {@code V} for the value. */
    public enum Operator {
        EQUALS("is", "F == V"),
        DIFFERS("is not", "F != V"),
        LESS("<", "F < V"),
        AT_MOST("≤", "F <= V"),
        MORE(">", "F > V"),
        AT_LEAST("≥", "F >= V"),
        CONTAINS("contains", "F.includes(V)"),
        LACKS("does not contain", "!F.includes(V)"),
        STARTS("starts with", "F.startsWith(V)"),
        ENDS("ends with", "F.endsWith(V)"),
        AMONG("is one of", "V.includes(F)"),
        NOT_AMONG("is none of", "!V.includes(F)"),
        BLANK("is blank", "isBlank(F)"),
        NOT_BLANK("is not blank", "!isBlank(F)"),
        NULL("has no value", "F == null"),
        NOT_NULL("has a value", "F != null");

        private final String label;
        private final String code;

        Operator(String label, String code) {
            this.label = label;
            this.code = code;
        }

        public String label() {
            return label;
        }

        public boolean takesValue() {
            return code.contains(VALUE);
        }

        public boolean takesList() {
            return this == AMONG || this == NOT_AMONG;
        }

        /** Whether it makes sense for a field of this type. */
        public boolean suits(FieldType type) {
            return switch (this) {
                case EQUALS, DIFFERS, NULL, NOT_NULL -> true;
                case LESS, AT_MOST, MORE, AT_LEAST -> type != FieldType.BOOLEAN && type != FieldType.BYTE;
                default -> type == FieldType.STRING;
            };
        }
    }

    /** What a field is compared with. */
    public sealed interface Operand {}

    public record Reference(int input, String field) implements Operand {}

    /** @param quoted whether code has it in quotes, as it has texts, dates and times */
    public record Constant(String text, boolean quoted) implements Operand {
        /** What a user typed for a field of this type. If it is no such value it stays text, which the check refuses. */
        public static Constant of(String typed, FieldType type) {
            String bare = typed.strip();
            if (type.isNumeric() && NUMBER.matcher(bare).matches()) {
                return new Constant(new BigDecimal(bare).toPlainString(), false);
            }
            return type == FieldType.BOOLEAN && bare.matches("(?i)true|false")
                    ? new Constant(bare.toLowerCase(Locale.ROOT), false)
                    : new Constant(typed, true);
        }
    }

    /** The value of an operator that {@linkplain Operator#takesList takes a list}. */
    public record Texts(List<String> texts) implements Operand {}

    /** @param value null unless the operator {@linkplain Operator#takesValue takes one} */
    public record Row(
            Reference field, Operator operator, @Nullable Operand value) {}

    public Conditions {
        rows = List.copyOf(rows);
    }

    /** Empty if the code is more than such rows, all joined by {@code &&} or all by {@code ||}. Blank code has no rows. */
    public static Optional<Conditions> parse(String code) {
        List<Token> tokens = Lexer.tokens(code, Spelling.DEFAULT, 0);
        boolean any = tokens.stream().anyMatch(token -> token.is("||"));
        List<Row> rows = new ArrayList<>();
        int start = 0;
        for (int end = 0; tokens.size() > 1 && end < tokens.size(); end++) {
            if (tokens.get(end).is(any ? "||" : "&&") || end == tokens.size() - 1) {
                Optional<Row> row = new RowReader(tokens.subList(start, end)).read();
                if (row.isEmpty()) {
                    return Optional.empty();
                }
                rows.add(row.get());
                start = end + 1;
            }
        }
        return Optional.of(new Conditions(!any, rows));
    }

    /** @param namesInputs whether to write {@code $in[0].price}, as code with several inputs should, or {@code $price} */
    public String text(boolean namesInputs) {
        return rows.stream()
                .map(row -> Pattern.compile(FIELD + "|" + VALUE)
                        .matcher(row.operator.code)
                        .replaceAll(place -> Matcher.quoteReplacement(code(
                                place.group().equals(FIELD) ? row.field : requireNonNull(row.value), namesInputs))))
                .collect(Collectors.joining(all ? " && " : " || "));
    }

    private static String code(Operand operand, boolean namesInputs) {
        if (operand instanceof Reference field) {
            return namesInputs || field.input > 0
                    ? Spelling.DEFAULT.fieldReference(Side.INPUT, field.input, field.field)
                    : Spelling.shortReference(field.field);
        }
        if (operand instanceof Constant constant) {
            return constant.quoted ? Spelling.literal(constant.text) : constant.text;
        }
        return ((Texts) operand).texts.stream().map(Spelling::literal).collect(Collectors.joining(", ", "[", "]"));
    }

    /** Reduces the tokens of one row to a shape such as {@code F>=V}, and finds the operator that has it. */
    private static final class RowReader {
        private final List<Token> tokens;
        private int at;

        RowReader(List<Token> tokens) {
            this.tokens = tokens;
        }

        Optional<Row> read() {
            StringBuilder shape = new StringBuilder();
            Reference field = null;
            Operand value = null;
            while (at < tokens.size()) {
                Token token = tokens.get(at);
                Operand operand = operand();
                if (operand instanceof Reference first && field == null) {
                    field = first;
                    shape.append(FIELD);
                } else if (operand != null) {
                    value = operand;
                    shape.append(VALUE);
                } else if (token.kind() == Token.Kind.SYMBOL
                        || (token.kind() == Token.Kind.NAME && token.text().length() > 1)) {
                    shape.append(token.is("===") ? "==" : token.is("!==") ? "!=" : token.text());
                    at++;
                } else {
                    return Optional.empty();
                }
            }
            for (Operator operator : Operator.values()) {
                if (field != null
                        && operator.code.replace(" ", "").contentEquals(shape)
                        && operator.takesList() == (value instanceof Texts)) {
                    return Optional.of(new Row(field, operator, value));
                }
            }
            return Optional.empty();
        }

        /** Null, without moving on, if none starts here. */
        private @Nullable Operand operand() {
            Token token = tokens.get(at);
            if (token.kind() == Token.Kind.PORT) {
                return reference(token);
            }
            if (token.is("[")) {
                return texts();
            }
            boolean negative = token.is("-") && has(1, Token.Kind.LITERAL);
            String number = negative ? "-" + tokens.get(at + 1).text() : token.text();
            boolean bare = token.is("true")
                    || token.is("false")
                    || ((negative || token.kind() == Token.Kind.LITERAL)
                            && NUMBER.matcher(number).matches());
            if (!bare && token.kind() != Token.Kind.STRING) {
                return null;
            }
            at += negative ? 2 : 1;
            return new Constant(number, !bare);
        }

        private @Nullable Reference reference(Token port) {
            if (port.value() != null || !port.text().equals("in")) {
                if (port.value() == null
                        && !Spelling.shortReference(port.text()).equals("$" + port.text())) {
                    return null;
                }
                at++;
                return new Reference(0, port.text());
            }
            boolean dotted = has(4, ".") && has(5, Token.Kind.NAME);
            boolean bracketed = has(4, "[") && has(5, Token.Kind.STRING) && has(6, "]");
            if (!has(1, "[")
                    || !has(3, "]")
                    || !(dotted || bracketed)
                    || !(tokens.get(at + 2).value() instanceof Integer input)) {
                return null;
            }
            Reference reference = new Reference(input, tokens.get(at + 5).text());
            at += dotted ? 6 : 7;
            return reference;
        }

        private @Nullable Texts texts() {
            List<String> texts = new ArrayList<>();
            int next = 1;
            while (has(next, Token.Kind.STRING) && (has(next + 1, ",") || has(next + 1, "]"))) {
                texts.add(tokens.get(at + next).text());
                next += has(next + 1, ",") ? 2 : 1;
            }
            if (!has(next, "]")) {
                return null;
            }
            at += next + 1;
            return new Texts(texts);
        }

        private boolean has(int ahead, String symbol) {
            return at + ahead < tokens.size() && tokens.get(at + ahead).is(symbol);
        }

        private boolean has(int ahead, Token.Kind kind) {
            return at + ahead < tokens.size() && tokens.get(at + ahead).kind() == kind;
        }
    }
}
