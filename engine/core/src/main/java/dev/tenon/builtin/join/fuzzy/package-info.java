/** The join for keys that do not agree exactly. The matching itself is in {@code data.fuzzy}. */
@NullMarked
package dev.tenon.builtin.join.fuzzy;

import org.jspecify.annotations.NullMarked;
