/** The join components: their declarations, and how their settings become a specification. */
@NullMarked
package dev.tenon.builtin.join;

import org.jspecify.annotations.NullMarked;
