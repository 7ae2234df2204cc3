/** The designer's entry point. */
@NullMarked
package dev.tenon.designer;

import org.jspecify.annotations.NullMarked;
