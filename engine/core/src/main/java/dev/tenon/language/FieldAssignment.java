package dev.tenon.language;

/**
 * A statement {@code target = value}.
 *
 * @param statement the whole statement, with its semicolon
 */
public record FieldAssignment(FieldReference target, Span value, Span statement) {}
