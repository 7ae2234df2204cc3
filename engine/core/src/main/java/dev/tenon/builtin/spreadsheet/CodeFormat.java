package dev.tenon.builtin.spreadsheet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A section of a number format that may show a code: zeros and literal text only, as in {@code 00000-0000}. */
final class CodeFormat {
    private static final Pattern CONDITION = Pattern.compile("\\[(<=|>=|<>|<|>|=)\\s*(-?\\d+(?:\\.\\d+)?)]");
    /** What makes a section one for amounts: optional digits, points, fractions, percentages and exponents. */
    private static final String OF_AMOUNTS = "#?.,/%Ee@";

    /** The text before each zero, and last the text after them all. Empty for a section that shows amounts. */
    private final List<String> literals;

    private final DoublePredicate condition;

    private CodeFormat(List<String> literals, DoublePredicate condition) {
        this.literals = literals;
        this.condition = condition;
    }

    /** The sections that can apply to a positive number; none if no section shows a code. */
    static List<CodeFormat> of(List<String> sections) {
        List<CodeFormat> codes = new ArrayList<>();
        for (String section : sections) {
            Matcher condition = CONDITION.matcher(section);
            if (!condition.find()) {
                codes.add(new CodeFormat(literals(section), number -> true));
                break;
            }
            codes.add(new CodeFormat(
                    literals(section), condition(condition.group(1), Double.parseDouble(condition.group(2)))));
        }
        return codes.stream().anyMatch(code -> code.zeros() > 1) ? codes : List.of();
    }

    boolean appliesTo(String digits) {
        return condition.test(Double.parseDouble(digits));
    }

    /**
     * The number as the text of a code, or empty if it should stay a number. With literal text between the digits, as
     * in 00000-0000, it is the text that the sheet shows. Text only before or after the digits may be a unit, so it is
     * left out, and the number is a code only if the format adds leading zeros to it.
     */
    Optional<String> text(String digits) {
        int zeros = zeros();
        if (zeros < 2) {
            return Optional.empty();
        }
        String padded = "0".repeat(Math.max(0, zeros - digits.length())) + digits;
        if (literals.subList(1, zeros).stream().allMatch(String::isEmpty)) {
            return padded.equals(digits) ? Optional.empty() : Optional.of(padded);
        }
        int surplus = padded.length() - zeros;
        StringBuilder text = new StringBuilder(literals.get(0)).append(padded, 0, surplus);
        for (int i = 0; i < zeros; i++) {
            text.append(padded.charAt(surplus + i)).append(literals.get(i + 1));
        }
        return Optional.of(text.toString());
    }

    private int zeros() {
        return literals.size() - 1;
    }

    private static List<String> literals(String section) {
        List<String> literals = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        for (Matcher tokens = CellFormat.TOKEN.matcher(section); tokens.find(); ) {
            String token = tokens.group();
            if (token.equals("0")) {
                literals.add(literal.toString());
                literal.setLength(0);
            } else if (token.length() == 1) {
                if (OF_AMOUNTS.contains(token)) {
                    return List.of();
                }
                literal.append(token);
            } else if (token.startsWith("\"")) {
                literal.append(token, 1, token.length() - 1);
            } else if (token.startsWith("\\")) {
                literal.append(token.substring(1));
            }
        }
        literals.add(literal.toString());
        return literals;
    }

    private static DoublePredicate condition(String operator, double bound) {
        return number -> operator.contains(number < bound ? "<" : number > bound ? ">" : "=");
    }
}
