/** Finds the lookup rows that lie within the bounds that a join's condition sets, without trying each row. */
@NullMarked
package dev.tenon.builtin.join.bounds;

import org.jspecify.annotations.NullMarked;
