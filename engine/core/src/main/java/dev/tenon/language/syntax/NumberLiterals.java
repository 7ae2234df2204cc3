package dev.tenon.language.syntax;

import dev.tenon.language.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.Locale;

/** The literals that start with a digit: numbers, and CTL2's dates. */
final class NumberLiterals {
    private static final String DATE_SHAPE = "0000-00-00";
    private static final String TIMESTAMP_SHAPE = "0000-00-00 00:00:00";
    private static final int MOST_DIGITS = 1000;

    private NumberLiterals() {}

    static int digitsEnd(String code, int from) {
        int at = from;
        while (at < code.length() && Lexer.isDigit(code.charAt(at))) {
            at++;
        }
        return at;
    }

    static int end(String code, int from, Spelling spelling) {
        if (spelling == Spelling.CTL2 && hasShape(code, from, DATE_SHAPE)) {
            return from + (hasShape(code, from, TIMESTAMP_SHAPE) ? TIMESTAMP_SHAPE : DATE_SHAPE).length();
        }
        boolean hex = code.regionMatches(true, from, "0x", 0, 2);
        boolean point = false;
        int at = from;
        for (; at < code.length(); at++) {
            char c = code.charAt(at);
            char next = at + 1 < code.length() ? code.charAt(at + 1) : ' ';
            boolean fraction = c == '.' && !point && next != '.' && !Character.isLetter(next);
            boolean sign = (c == '-' || c == '+') && !hex && Character.toLowerCase(code.charAt(at - 1)) == 'e';
            if (!fraction && !sign && c != '_' && !Character.isLetterOrDigit(c)) {
                break;
            }
            point |= fraction;
        }
        return at;
    }

    static Object value(String written, Spelling spelling) {
        if (written.length() > MOST_DIGITS) {
            throw new NumberFormatException();
        }
        if (hasShape(written, 0, DATE_SHAPE)) {
            return LocalDateTime.parse(
                    written.length() == DATE_SHAPE.length() ? written + "T00:00" : written.replace(' ', 'T'));
        }
        String text = written.replace("_", "").toLowerCase(Locale.ROOT);
        boolean ctl2 = spelling == Spelling.CTL2;
        if (text.endsWith("l") || text.endsWith("n") || text.endsWith("i64")) {
            return whole(text.substring(0, text.length() - (text.endsWith("i64") ? 3 : 1)), ctl2)
                    .longValueExact();
        }
        if (!text.startsWith("0x")) {
            if (text.endsWith("f64") || text.endsWith("f32")) {
                return decimal(text.substring(0, text.length() - 3)).doubleValue();
            }
            if (text.endsWith("d")) {
                return decimal(text.substring(0, text.length() - 1));
            }
            if (text.contains(".") || text.contains("e")) {
                return ctl2 ? (Object) decimal(text).doubleValue() : decimal(text);
            }
        }
        BigInteger whole = whole(text.endsWith("i32") ? text.substring(0, text.length() - 3) : text, ctl2);
        if (whole.bitLength() < Integer.SIZE) {
            return whole.intValue();
        }
        return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : new BigDecimal(whole);
    }

    private static BigDecimal decimal(String text) {
        BigDecimal value = new BigDecimal(text);
        if (Math.abs(value.scale()) > MOST_DIGITS) {
            throw new NumberFormatException();
        }
        return value.scale() < 0 ? value.setScale(0) : value;
    }

    private static BigInteger whole(String text, boolean zeroMeansOctal) {
        int prefix = text.length() > 2 && text.charAt(0) == '0' ? "box".indexOf(text.charAt(1)) : -1;
        if (prefix >= 0) {
            return new BigInteger(text.substring(2), new int[] {2, 8, 16}[prefix]);
        }
        return new BigInteger(text, zeroMeansOctal && text.startsWith("0") ? 8 : 10);
    }

    private static boolean hasShape(String code, int from, String shape) {
        for (int i = 0; i < shape.length(); i++) {
            char c = from + i < code.length() ? code.charAt(from + i) : '\0';
            if (shape.charAt(i) == '0' ? !Lexer.isDigit(c) : c != shape.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
