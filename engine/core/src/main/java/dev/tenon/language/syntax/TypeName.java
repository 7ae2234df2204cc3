package dev.tenon.language.syntax;

import dev.tenon.language.Span;
import java.util.List;

/** A type as written; a list is {@code list} with one argument and a map is {@code map} with two. */
public record TypeName(Span span, String name, List<TypeName> arguments) {}
