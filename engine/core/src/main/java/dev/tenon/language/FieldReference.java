package dev.tenon.language;

/**
 * One mention of a port's field. To rename it, replace {@code span} with {@link Spelling#fieldReference}.
 *
 * @param name the field's name in its schema, or as written if there is no such field
 * @param span the whole reference, such as {@code $in[0].price}; but see {@link Program#indirectReferences}
 */
public record FieldReference(Side side, int port, String name, Span span) {}
