/** Records as delimited or fixed-width text, laid out by their metadata. Flat files and lookup tables share it. */
@NullMarked
package dev.tenon.flat;

import org.jspecify.annotations.NullMarked;
