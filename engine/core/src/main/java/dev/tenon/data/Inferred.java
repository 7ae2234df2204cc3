package dev.tenon.data;

/**
 * Marks a field whose type was inferred from today's data, so that a join need not fail on a type that nobody chose.
 * The mark is a property that is never saved: a type in metadata has been chosen.
 */
public enum Inferred {
    /** Each value, written out, is the text that the file has. */
    AS_WRITTEN,
    /** Reading changes the spelling, as from {@code 31.12.2025} to {@code 2025-12-31}. */
    RESPELLED,
    /** The column has no values, so it could be of any type. */
    NO_VALUES;

    public static final String PROPERTY = "inferredFromData";

    public Field on(Field field) {
        return field.withProperty(PROPERTY, name());
    }

    public boolean marks(Field field) {
        return name().equals(field.property(PROPERTY));
    }
}
