/** Sorting and merging within the memory budget. */
@NullMarked
package dev.tenon.components.sort;

import org.jspecify.annotations.NullMarked;
