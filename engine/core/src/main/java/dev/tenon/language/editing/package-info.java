/** Colouring and completion for an editor of transforms. */
@NullMarked
package dev.tenon.language.editing;

import org.jspecify.annotations.NullMarked;
