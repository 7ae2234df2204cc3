/** Joins many files of keys into one table of flags. */
@NullMarked
package dev.tenon.builtin.flags;

import org.jspecify.annotations.NullMarked;
