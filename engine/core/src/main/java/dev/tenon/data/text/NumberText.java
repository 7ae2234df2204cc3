package dev.tenon.data.text;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: grouped, with a decimal comma, with the sign in another place. */
final class NumberText {
    static final int LONGEST = 2_000;
    private static final String OTHER_GROUPS = " \u00A0\u202F\u2009'\u2019";
    private static final Pattern SHAPE =
            Pattern.compile("([-+\u2212(]?)([0-9.,][0-9.," + OTHER_GROUPS + "]*+)([eE][-+]?\\d{1,3})?([-)]?)");
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}(\\D)(?:(?:\\d{3}\\1)*+|(?:\\d{2}\\1)++)\\d{3}");
    private static final Pattern TWO_READINGS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

    private NumberText() {}

    /** The one decimal separator under which the text is a number; unknown if both or neither will do. */
    static Notation.Mark markShownBy(String text) {
        boolean point = parseOrNull(Spaces.trim(text), Notation.POINT) != null;
        boolean comma = parseOrNull(Spaces.trim(text), Notation.COMMA) != null;
        return point == comma ? Notation.Mark.UNKNOWN : point ? Notation.Mark.POINT : Notation.Mark.COMMA;
    }

    static @Nullable BigDecimal parseOrNull(String text, Notation notation) {
        try {
            return parse(text, notation, false);
        } catch (BadValue bad) {
            return null;
        }
    }

    /** @param whole whether the field holds whole numbers only */
    static BigDecimal parse(String text, Notation notation, boolean whole) {
        Matcher shape = SHAPE.matcher(text);
        String wrong = whole ? "is not a whole number" : "is not a number";
        if (text.length() > LONGEST || !shape.matches()) {
            throw new BadValue(wrong);
        }
        String signs = shape.group(1) + shape.group(4);
        boolean negative = signs.equals("-") || signs.equals("\u2212") || signs.equals("()");
        if (!negative && !signs.isEmpty() && !signs.equals("+")) {
            throw new BadValue(wrong);
        }
        if (whole && shape.group(3) != null) {
            throw new BadValue("has an exponent, so its last digits may be lost; export it as plain digits");
        }
        String body = shape.group(2);
        char mark = markFor(body, notation, whole) == Notation.Mark.COMMA ? ',' : '.';
        int at = body.indexOf(mark);
        String before = at < 0 ? body : body.substring(0, at);
        String after = at < 0 ? "" : body.substring(at + 1);
        boolean grouped = !isDigits(before);
        if ((before + after).isEmpty()
                || !isDigits(after)
                || (grouped && !GROUPED.matcher(before).matches())) {
            throw new BadValue(wrong
                    + (notation.mark() == Notation.Mark.UNKNOWN
                            ? ""
                            : " with " + Notation.MARK_SETTING + "=\"" + mark + "\""));
        }
        BigDecimal value = new BigDecimal((grouped ? before.replaceAll("\\D", "") : before) + "." + after
                + requireNonNullElse(shape.group(3), ""));
        return negative ? value.negate() : value;
    }

    private static Notation.Mark markFor(String body, Notation notation, boolean whole) {
        if (notation.mark() != Notation.Mark.UNKNOWN) {
            return notation.mark();
        }
        if (TWO_READINGS.matcher(body).matches() && !(notation.commaSeparated() && whole == body.contains(","))) {
            throw new BadValue(
                    "may have decimals or a thousands separator; set " + Notation.MARK_SETTING + " to \".\" or \",\"",
                    true);
        }
        return markOf(body);
    }

    private static Notation.Mark markOf(String body) {
        int point = body.lastIndexOf('.');
        int comma = body.lastIndexOf(',');
        int last = Math.max(point, comma);
        if (last < 0 || TWO_READINGS.matcher(body).matches()) {
            return Notation.Mark.UNKNOWN;
        }
        boolean groups = body.indexOf(body.charAt(last)) < last;
        return (last == point) != groups ? Notation.Mark.POINT : Notation.Mark.COMMA;
    }

    private static boolean isDigits(String text) {
        return text.chars().allMatch(c -> c >= '0' && c <= '9');
    }
}
