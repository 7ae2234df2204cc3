package dev.tenon.language;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The three ways to write the language. */
public enum Spelling {
    DEFAULT,
    PSEUDO_RUST,
    CTL2;

    private static final Pattern HEADER = Pattern.compile("(?m)^[ \\t]*+//[ \\t]*+#(CTL2|PseudoRust)");
    private static final Pattern TYPED_FUNCTION =
            Pattern.compile("\\bfunction\\s++(?:integer|boolean|void|string)\\s++\\w++\\s*+\\(");
    private static final Pattern RUST_FUNCTION = Pattern.compile("(?m)^[ \\t]*+(?:pub\\s++)?fn\\s++\\w++\\s*+\\(");

    /** The spelling that the code's header names, else the one in which it declares a function. */
    public static Spelling of(String code) {
        Matcher header = HEADER.matcher(code);
        if (header.find()) {
            return header.group(1).equals("CTL2") ? CTL2 : PSEUDO_RUST;
        }
        if (TYPED_FUNCTION.matcher(code).find()) {
            return CTL2;
        }
        return RUST_FUNCTION.matcher(code).find() ? PSEUDO_RUST : DEFAULT;
    }

    /** How code names a port's field, such as {@code $in[0].price} or {@code $in[0]["Net Price"]}. */
    public String fieldReference(Side side, int port, String field) {
        boolean in = side == Side.INPUT;
        String record =
                switch (this) {
                    case DEFAULT -> (in ? "$in[" : "$out[") + port + "]";
                    case PSEUDO_RUST -> (in ? "input.in_" : "output.out_") + port;
                    case CTL2 -> (in ? "$in." : "$out.") + port;
                };
        return record + member(field);
    }

    /** How code names a field of port 0 without the port: {@code $price} or {@code $"Net Price"}. */
    public static String shortReference(String field) {
        return member(field).startsWith(".") && !field.equals("in") && !field.equals("out")
                ? "$" + field
                : "$" + literal(field);
    }

    /** What follows a record to name its field: {@code .price} or {@code ["Net Price"]}. */
    public static String member(String field) {
        boolean plain = !field.isEmpty()
                && !Character.isDigit(field.charAt(0))
                && field.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '_');
        return plain ? "." + field : "[" + literal(field) + "]";
    }

    /** The text as a literal of code, in double quotes. */
    public static String literal(String text) {
        String escaped = text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                // Settings take this for the start of a parameter.
                .replace("${", "$\\u007b");
        return '"' + escaped + '"';
    }
}
