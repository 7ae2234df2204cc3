/** Components that send rows on without changing them. */
@NullMarked
package dev.tenon.builtin.route;

import org.jspecify.annotations.NullMarked;
