package dev.tenon.rows;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads numbers, dates, times and truth values as the window shows them. */
final class Literals {
    private static final Pattern NUMBER = Pattern.compile(
            "[-+]?(?:(?:\\d{1,400}|[1-9]\\d{0,2}(?:,\\d{3}){1,130})(?:\\.\\d{0,400})?|\\.\\d{1,400})(?:[eE][-+]?\\d{1,3})?");
    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private Literals() {}

    /** Any number is a {@code BigDecimal}. Empty if the text is no value of this type. */
    static Optional<Object> read(FieldType type, String written) {
        String text = written.strip();
        try {
            return Optional.ofNullable(
                    switch (type) {
                        case INTEGER, LONG, NUMBER, DECIMAL ->
                            NUMBER.matcher(text).matches() ? new BigDecimal(text.replace(",", "")) : null;
                        case DATE ->
                            isDay(text)
                                    ? LocalDate.parse(text).atStartOfDay()
                                    : DAY.matcher(text).lookingAt()
                                            ? LocalDateTime.parse(text.replace(' ', 'T'))
                                            : null;
                        case TIME -> LocalTime.parse(text);
                        case BOOLEAN ->
                            text.toLowerCase(Locale.ROOT).matches("true|false") ? Boolean.valueOf(text) : null;
                        case STRING, BYTE -> null;
                    });
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** @throws TenonException if the text is no value of the field */
    static Object require(Field field, String written) {
        String example =
                switch (field.type()) {
                    case DATE -> "2025-03-31 or 2025-03-31 14:30";
                    case TIME -> "14:30";
                    default -> "1234.5";
                };
        return read(field.type(), written)
                .orElseThrow(() -> new TenonException(
                        Values.quoted(written) + " is no value for " + field.name() + "; write it as " + example));
    }

    static boolean isDay(String written) {
        return DAY.matcher(written.strip()).matches();
    }
}
