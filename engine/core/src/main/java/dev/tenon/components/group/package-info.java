/** Components that work on groups of rows with one key. */
@NullMarked
package dev.tenon.components.group;

import org.jspecify.annotations.NullMarked;
