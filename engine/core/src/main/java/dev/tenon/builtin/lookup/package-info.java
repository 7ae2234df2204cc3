/** The components that fill, read and join against a graph's lookup tables. */
@NullMarked
package dev.tenon.builtin.lookup;

import org.jspecify.annotations.NullMarked;
