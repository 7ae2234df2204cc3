/** Turns the typed tree into a JVM class. Not part of the public API. */
@NullMarked
package dev.tenon.language.bytecode;

import org.jspecify.annotations.NullMarked;
