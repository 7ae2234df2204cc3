package dev.tenon.designer.grid;

import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.designer.ui.Figures;
import dev.tenon.rows.RowFilter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values and filters as the grid words them. Whatever is cut short ends in an ellipsis. */
public final class ValueTexts {
    private static final int LONGEST = 400;
    private static final int LONGEST_IN_FILTER = 24;
    private static final int MOST_VALUES_IN_FILTER = 3;
    private static final int FRACTION_DIGITS = 4;

    private static final String THOUSANDS = "kMBT";

    /** Up to here a figure in a column's head is written out. */
    private static final int LONGEST_FIGURE = 17;

    private ValueTexts() {}

    /** Numbers are grouped, unless the field holds years, and stray spaces are drawn. */
    public static String of(Field field, @Nullable Object value) {
        if (value instanceof Number number) {
            return field.name().toLowerCase(Locale.ROOT).endsWith("year") ? Values.text(number) : of(number);
        }
        String text = cut(Values.text(value), LONGEST);
        return value instanceof String ? Figures.visible(text) : text;
    }

    static String of(Number number) {
        if (number instanceof Double binary && !isWrittenPlainly(binary)) {
            return binary.toString();
        }
        BigDecimal exact = number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
        // A small number keeps its first digits, however many zeros come before them.
        int digits = FRACTION_DIGITS + Math.max(0, exact.scale() - exact.precision());
        BigDecimal shown = exact.scale() > digits ? exact.setScale(digits, RoundingMode.DOWN) : exact;
        StringBuilder text = new StringBuilder(shown.toPlainString());
        int point = text.indexOf(".");
        for (int at = (point < 0 ? text.length() : point) - 3; at > (shown.signum() < 0 ? 1 : 0); at -= 3) {
            text.insert(at, ',');
        }
        return text + (shown.compareTo(exact) == 0 ? "" : "…");
    }

    /** A sum that is too long for a column's head is rounded, and marked as such. */
    static String brief(Number number) {
        String text = of(number);
        if (text.length() <= LONGEST_FIGURE || !Double.isFinite(number.doubleValue())) {
            return text;
        }
        BigDecimal rounded = new BigDecimal(number.toString()).round(new MathContext(4));
        int thousands = (rounded.precision() - rounded.scale() - 1) / 3;
        return "≈"
                + (thousands < 1 || thousands > THOUSANDS.length()
                        ? rounded.toString()
                        : rounded.movePointLeft(3 * thousands)
                                        .stripTrailingZeros()
                                        .toPlainString()
                                + THOUSANDS.charAt(thousands - 1));
    }

    /** Such as {@code city is Oslo, Lyon} or {@code 10 ≤ price < 20}. */
    public static String of(RowFilter filter, Schema schema) {
        String name = filter.field() == RowFilter.ANY_FIELD
                ? "some field"
                : schema.field(filter.field()).name();
        if (filter instanceof RowFilter.OneOf oneOf) {
            return name + (oneOf.inverted() ? " is not " : " is ") + values(oneOf, schema.field(filter.field()));
        } else if (filter instanceof RowFilter.Between range) {
            return range(range, schema.field(filter.field()), name);
        } else if (filter instanceof RowFilter.Contains contains) {
            return name + " contains “" + cut(contains.text(), LONGEST_IN_FILTER) + "”";
        }
        RowFilter.Holds holds = (RowFilter.Holds) filter;
        return (holds.fieldName().isEmpty() ? name : holds.fieldName()) + " is “"
                + cut(holds.value(), LONGEST_IN_FILTER) + "”";
    }

    static String values(RowFilter.OneOf filter, Field field) {
        int count = filter.values().size();
        return count == 0 || count > MOST_VALUES_IN_FILTER
                ? "one of " + Figures.count(count, "value")
                : filter.values().stream()
                        .map(value -> cut(of(field, value), LONGEST_IN_FILTER))
                        .collect(Collectors.joining(", "));
    }

    static String cut(String text, int longest) {
        return text.length() <= longest
                ? text
                : text.substring(0, Character.isLowSurrogate(text.charAt(longest)) ? longest - 1 : longest) + "…";
    }

    private static String range(RowFilter.Between range, Field field, String name) {
        String end = range.to() == null
                ? ""
                : (range.includesEnd() ? " ≤ " : " < ") + withoutEndOfDay(of(field, range.to()));
        if (range.from() == null) {
            return name + end;
        }
        return range.to() == null
                ? name + " ≥ " + of(field, range.from())
                : of(field, range.from()) + " ≤ " + name + end;
    }

    /** The last moment of a day is shown as the day, as it was typed. */
    static String withoutEndOfDay(String date) {
        return date.replace(" 23:59:59.999999", "");
    }

    private static boolean isWrittenPlainly(double number) {
        return number == 0 || (Math.abs(number) >= 1e-6 && Math.abs(number) < 1e18);
    }
}
