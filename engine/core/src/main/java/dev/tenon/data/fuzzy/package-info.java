/** Finds the keys that are most like a given one, and says how likely each is to mean the same thing. */
@NullMarked
package dev.tenon.data.fuzzy;

import org.jspecify.annotations.NullMarked;
