/** Gives types to parsed code and lowers it to the typed tree. Not part of the public API. */
@NullMarked
package dev.tenon.language.check;

import org.jspecify.annotations.NullMarked;
