/** Finds a join's candidates through hash tables, on disk where the lookups do not fit in memory. */
@NullMarked
package dev.tenon.builtin.join.hash;

import org.jspecify.annotations.NullMarked;
