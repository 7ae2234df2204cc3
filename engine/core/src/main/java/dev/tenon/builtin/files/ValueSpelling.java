package dev.tenon.builtin.files;

import dev.tenon.component.Attribute;
import dev.tenon.component.Settings;
import dev.tenon.data.text.InferredColumns;
import dev.tenon.data.text.Notation;
import dev.tenon.data.text.NullValues;

/**
 * What a reader's settings say of how values are spelled.
 *
 * @param infers whether fields without metadata get types; if not, all are text
 */
public record ValueSpelling(Notation notation, NullValues nulls, boolean infers) {
    public static final ValueSpelling USUAL = new ValueSpelling(Notation.UNKNOWN, NullValues.NONE, true);

    public static final Attribute DECIMAL_SEPARATOR = Attribute.of(
                    Notation.MARK_SETTING,
                    "Decimal separator",
                    Attribute.Kind.CHOICE,
                    "Needed only where the values do not show it, as in 1,234.")
            .choice(".", "1,234.50")
            .choice(",", "1.234,50")
            .advanced();
    public static final Attribute DATE_ORDER = Attribute.of(
                    Notation.ORDER_SETTING,
                    "Date order",
                    Attribute.Kind.CHOICE,
                    "Needed only where the values do not show it, as in 03/04/2025.")
            .choice("dmy", "Day first")
            .choice("mdy", "Month first")
            .advanced();
    public static final Attribute NULL_VALUES = Attribute.of(
                    NullValues.SETTING,
                    "Read as empty",
                    Attribute.Kind.TEXT,
                    "Spellings that mean no value, in any field, with ; between them: NA;n/a.")
            .advanced();
    public static final Attribute INFER = Attribute.flag(
                    "infer", "Infer types", true, "If not, every field without metadata is text, as it was typed.")
            .advanced();

    public static ValueSpelling of(Settings settings) {
        return new ValueSpelling(
                Notation.of(settings.choice(DECIMAL_SEPARATOR), settings.choice(DATE_ORDER)),
                new NullValues(settings.text(NULL_VALUES)),
                settings.flag(INFER));
    }

    /**
     * @param textIsDeliberate whether the format tells numbers from strings, as JSON does, so that "12" was meant as
     *     text
     */
    public InferredColumns inferredColumns(boolean textIsDeliberate) {
        return new InferredColumns(notation, infers, textIsDeliberate);
    }
}
