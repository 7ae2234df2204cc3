package dev.tenon.data;

import java.util.Locale;
import java.util.Optional;

/** The type of a field. Each constant says how a column stores its values and how {@link Values} boxes them. */
public enum FieldType {
    /** UTF-8 in a {@link BytesColumn}; boxed as {@code String}. */
    STRING,
    /** 32 bits in a {@link LongColumn}; boxed as {@code Integer}. */
    INTEGER,
    /** A {@link LongColumn}; boxed as {@code Long}. */
    LONG,
    /** The bits of a double in a {@link LongColumn}; boxed as {@code Double}. */
    NUMBER,
    /**
     * The unscaled value in a {@link LongColumn} if {@link Field#storedAsLong()}, else plain ASCII digits in a
     * {@link BytesColumn}; boxed as {@code BigDecimal}.
     */
    DECIMAL,
    /** 0 or 1 in a {@link LongColumn}; boxed as {@code Boolean}. */
    BOOLEAN,
    /** Wall-clock microseconds since 1970-01-01, in no zone, in a {@link LongColumn}; boxed as {@code LocalDateTime}. */
    DATE,
    /** Microseconds since midnight in a {@link LongColumn}; boxed as {@code LocalTime}. */
    TIME,
    /** A {@link BytesColumn}; boxed as {@code byte[]}. */
    BYTE;

    /** The type that a graph file means by this name, older spellings included. */
    public static Optional<FieldType> named(String name) {
        return Optional.ofNullable(
                switch (name.toLowerCase(Locale.ROOT)) {
                    case "string" -> STRING;
                    case "integer" -> INTEGER;
                    case "long" -> LONG;
                    case "number", "numeric", "double" -> NUMBER;
                    case "decimal" -> DECIMAL;
                    case "boolean" -> BOOLEAN;
                    case "date", "datetime" -> DATE;
                    case "time" -> TIME;
                    case "byte", "cbyte" -> BYTE;
                    default -> null;
                });
    }

    public boolean isNumeric() {
        return this == INTEGER || this == LONG || this == NUMBER || this == DECIMAL;
    }

    /** The name in graph files and messages. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
