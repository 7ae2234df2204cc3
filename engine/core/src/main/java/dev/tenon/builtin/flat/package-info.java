/** The reader and writer of files that are laid out strictly by their metadata. */
@NullMarked
package dev.tenon.builtin.flat;

import org.jspecify.annotations.NullMarked;
