/** Joins many files of keys into one table of flags. */
@NullMarked
package dev.tenon.components.flags;

import org.jspecify.annotations.NullMarked;
