/** Turns text into columns and columns into text. */
@NullMarked
package dev.tenon.data.text;

import org.jspecify.annotations.NullMarked;
