/** Components that change which fields rows have, and need no code. */
@NullMarked
package dev.tenon.builtin.shape;

import org.jspecify.annotations.NullMarked;
