/** Components that work on groups of rows with one key. */
@NullMarked
package dev.tenon.builtin.group;

import org.jspecify.annotations.NullMarked;
