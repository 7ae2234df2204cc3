package dev.tenon.language;

/** The characters of the code from {@code start} up to, not including, {@code end}. */
public record Span(int start, int end) {}
