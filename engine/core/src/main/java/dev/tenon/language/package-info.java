/** The terms in which the compiler and its callers speak: what code is checked against, and what comes out. */
@NullMarked
package dev.tenon.language;

import org.jspecify.annotations.NullMarked;
