package dev.tenon.rows;

import dev.tenon.data.Field;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a row must meet to be shown. */
public sealed interface RowFilter {
    /** In place of a field: any of them. */
    int ANY_FIELD = -1;

    int field();

    /**
     * The field has one of these values, or with {@code inverted} none of them.
     *
     * @param values boxed as the field's values are
     */
    record OneOf(int field, List<@Nullable Object> values, boolean inverted) implements RowFilter {}

    /**
     * A number, date or time lies in a range, which includes its start. Null lies in none.
     *
     * @param from null for no limit, as for {@code to}; any number is a {@code BigDecimal}
     */
    record Between(
            int field, @Nullable Object from, @Nullable Object to, boolean includesEnd) implements RowFilter {
        /**
         * The range that a user has typed. A blank end is open, and a day as the end includes all of that day.
         *
         * @throws dev.tenon.data.TenonException if an end is no value of the field
         */
        public static Between typed(int index, Field field, String from, String to) {
            Object start = from.isBlank() ? null : Literals.require(field, from);
            Object end = to.isBlank() ? null : Literals.require(field, to);
            return end instanceof LocalDateTime day && Literals.isDay(to)
                    ? new Between(index, start, day.plusDays(1).minusNanos(1000), true)
                    : new Between(index, start, end, true);
        }
    }

    /** The value's text holds this text, in any letter case. */
    record Contains(int field, String text) implements RowFilter {}

    /**
     * Some field equals this: a text exactly, and a number, date, time or truth value by its value.
     *
     * @param fieldName if not empty, only fields of this name count, in any letter case
     */
    record Holds(String value, String fieldName) implements RowFilter {
        public Holds(String value) {
            this(value, "");
        }

        @Override
        public int field() {
            return ANY_FIELD;
        }
    }
}
