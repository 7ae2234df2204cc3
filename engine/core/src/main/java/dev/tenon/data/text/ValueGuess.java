package dev.tenon.data.text;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the field for values that already have types, as the cells of a workbook and the values of JSON do. */
public final class ValueGuess {
    private final TypeGuess digits = new TypeGuess(Notation.of(".", ""));
    private final boolean datesInText;
    private @Nullable Class<?> kind;
    private boolean text;

    /** @param datesInText whether ISO dates in strings are dates, because the format has no type for them */
    public ValueGuess(boolean datesInText) {
        this.datesInText = datesInText;
    }

    /** Takes a string, a {@code BigDecimal}, a boolean, a {@code LocalDateTime} or a {@code LocalTime}. */
    public void add(@Nullable Object value) {
        if (value == null || text) {
            return;
        }
        text = kind != null && kind != value.getClass();
        kind = value.getClass();
        if (value instanceof String string) {
            text |= !datesInText || string.length() < 10 || string.charAt(4) != '-';
        }
        if (value instanceof String || value instanceof BigDecimal) {
            digits.add(Cells.of(List.of(Converter.describe(value))), 0);
        }
    }

    public boolean isEmpty() {
        return kind == null;
    }

    public Field field(String name) {
        Field spelled = digits.field(name, Notation.UNKNOWN, doubt -> {});
        if (text || kind == null || (kind == String.class && spelled.type() != FieldType.DATE)) {
            return Field.of(name, FieldType.STRING);
        }
        if (kind == String.class || kind == BigDecimal.class) {
            return spelled.type() == FieldType.STRING ? Field.anyDecimal(name) : spelled;
        }
        return Field.of(
                name,
                kind == Boolean.class ? FieldType.BOOLEAN : kind == LocalTime.class ? FieldType.TIME : FieldType.DATE);
    }
}
