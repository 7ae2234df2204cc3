package dev.tenon.data;

/**
 * Marks a field whose type was inferred from the data rather than declared. Keys use it: an id that looks like a number
 * in one file and like text in another should not stop a join. The mark is never saved, since a type in metadata counts
 * as the user's choice.
 */
public enum Inferred {
    /** Writing a value gives exactly the text that the file had. */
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
