/** The join components: their declarations, and how their settings become a specification. */
@NullMarked
package dev.tenon.components.join;

import org.jspecify.annotations.NullMarked;
