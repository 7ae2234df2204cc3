/** The entry to the compiler. It takes code through the packages syntax, check and bytecode. */
@NullMarked
package dev.tenon.language.compiler;

import org.jspecify.annotations.NullMarked;
