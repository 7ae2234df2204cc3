/** Finds a join's candidates by walking sorted inputs side by side. */
@NullMarked
package dev.tenon.builtin.join.merge;

import org.jspecify.annotations.NullMarked;
