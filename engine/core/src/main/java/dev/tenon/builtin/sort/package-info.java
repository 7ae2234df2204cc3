/** Sorting and merging within the memory budget. */
@NullMarked
package dev.tenon.builtin.sort;

import org.jspecify.annotations.NullMarked;
