/** The components that fill, read and join against a graph's lookup tables. */
@NullMarked
package dev.tenon.components.lookup;

import org.jspecify.annotations.NullMarked;
