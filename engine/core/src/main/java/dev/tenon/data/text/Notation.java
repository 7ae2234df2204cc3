package dev.tenon.data.text;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Question;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;

/**
 * How a column spells numbers and dates, as far as that is known. A value that can be read in two ways under it is
 * refused, never guessed.
 *
 * @param commaSeparated whether the file separates fields with commas, which makes a decimal comma unlikely
 */
public record Notation(Mark mark, DateOrder order, boolean commaSeparated) implements NotationSource {
    public static final Notation UNKNOWN = new Notation(Mark.UNKNOWN, DateOrder.UNKNOWN, false);
    public static final Notation POINT = new Notation(Mark.POINT, DateOrder.UNKNOWN, false);
    static final Notation COMMA = new Notation(Mark.COMMA, DateOrder.UNKNOWN, false);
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

    /** What one value of the field proves. */
    static Notation shownBy(Field field, String text) {
        return field.type().isNumeric()
                ? new Notation(NumberText.markShownBy(text), DateOrder.UNKNOWN, false)
                : new Notation(Mark.UNKNOWN, DateText.orderShownBy(text), false);
    }

    /** The ways to settle the notation of numbers, or else of dates. */
    public static List<Question.Answer> answers(boolean ofNumbers) {
        return ofNumbers
                ? List.of(
                        Question.Answer.setting("Decimal point: 1,234.50", MARK_SETTING, "."),
                        Question.Answer.setting("Decimal comma: 1.234,50", MARK_SETTING, ","))
                : List.of(
                        Question.Answer.setting("Day first", ORDER_SETTING, "dmy"),
                        Question.Answer.setting("Month first", ORDER_SETTING, "mdy"));
    }

    /** The part that concerns this field, in words; empty if it is not known or does not matter. */
    String describe(Field field) {
        if (field.type().isNumeric() && mark != Mark.UNKNOWN) {
            return mark == Mark.POINT ? "decimal point" : "decimal comma";
        }
        if (field.type() == FieldType.DATE && field.property("format") == null && order != DateOrder.UNKNOWN) {
            return order == DateOrder.DAY_FIRST ? "day first" : "month first";
        }
        return "";
    }

    @Override
    public Notation known() {
        return this;
    }

    @Override
    public Notation settle(String value) {
        return this;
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
