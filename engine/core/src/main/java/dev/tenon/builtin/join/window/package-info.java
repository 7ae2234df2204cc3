/** Joins two streams within a bound of event time. */
@NullMarked
package dev.tenon.builtin.join.window;

import org.jspecify.annotations.NullMarked;
