package dev.tenon.data.text;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/**
 * How a column spells numbers and dates, as far as that is known. A value that can be read in two ways under it is
 * refused, never guessed.
 *
 * @param commaSeparated whether the file separates fields with commas, which makes a decimal comma unlikely
 */
public record Notation(Mark mark, DateOrder order, boolean commaSeparated) {
    public static final Notation UNKNOWN = new Notation(Mark.UNKNOWN, DateOrder.UNKNOWN, false);
    /** The names of the settings, on a reader or on a field, that settle the two questions. */
    public static final String MARK_SETTING = "decimalSeparator";

    public static final String ORDER_SETTING = "dateOrder";

    /** What stands before the decimals. */
    public enum Mark {
        UNKNOWN,
        POINT,
        COMMA
    }

    /** The order in 03/04/2025. */
    public enum DateOrder {
        UNKNOWN,
        DAY_FIRST,
        MONTH_FIRST
    }

    /** From the values of the two settings, either of which may be empty. */
    public static Notation of(String mark, String order) {
        return new Notation(
                mark.equals(".") ? Mark.POINT : mark.equals(",") ? Mark.COMMA : Mark.UNKNOWN,
                order.equalsIgnoreCase("dmy")
                        ? DateOrder.DAY_FIRST
                        : order.equalsIgnoreCase("mdy") ? DateOrder.MONTH_FIRST : DateOrder.UNKNOWN,
                false);
    }

    /** What a field's own properties say. */
    public static Notation of(Field field) {
        String mark = requireNonNullElse(field.property(MARK_SETTING), "");
        if (mark.isEmpty() && field.property("locale") != null) {
            mark = String.valueOf(
                    DecimalFormatSymbols.getInstance(localeOf(field)).getDecimalSeparator());
        }
        return of(mark, requireNonNullElse(field.property(ORDER_SETTING), ""));
    }

    /** This notation, with what it leaves open taken from what one value of the field gives away. */
    public Notation orShownBy(Field field, String text) {
        if (mark == Mark.UNKNOWN && field.type().isNumeric() && (text.indexOf('.') >= 0 || text.indexOf(',') >= 0)) {
            return new Notation(NumberText.markShownBy(text), order, commaSeparated);
        }
        boolean open = order == DateOrder.UNKNOWN && field.type() == FieldType.DATE && field.property("format") == null;
        return open ? new Notation(mark, DateText.orderShownBy(text), commaSeparated) : this;
    }

    /** The field's {@code locale}, written {@code en.US}; English without one, whatever the machine's is. */
    static Locale localeOf(Field field) {
        String name = field.property("locale");
        return name == null
                ? Locale.US
                : Locale.forLanguageTag(name.replace('.', '-').replace('_', '-'));
    }

    /** This notation, with what it leaves open taken from the other. */
    public Notation or(Notation other) {
        return new Notation(
                mark == Mark.UNKNOWN ? other.mark : mark,
                order == DateOrder.UNKNOWN ? other.order : order,
                commaSeparated || other.commaSeparated);
    }
}
