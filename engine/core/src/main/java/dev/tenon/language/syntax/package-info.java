/** Reads the three spellings into one untyped tree. Not part of the public API. */
@NullMarked
package dev.tenon.language.syntax;

import org.jspecify.annotations.NullMarked;
