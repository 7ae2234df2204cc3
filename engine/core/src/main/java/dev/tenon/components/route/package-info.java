/** Components that send rows on without changing them. */
@NullMarked
package dev.tenon.components.route;

import org.jspecify.annotations.NullMarked;
