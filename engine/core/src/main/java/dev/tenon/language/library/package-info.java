/** The function library: {@code functions.txt} declares each function, and these classes implement them. Not part of the public API. */
@NullMarked
package dev.tenon.language.library;

import org.jspecify.annotations.NullMarked;
