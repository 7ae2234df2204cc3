/** Joins against a source that is asked key by key, such as a database or a service. */
@NullMarked
package dev.tenon.builtin.join.ask;

import org.jspecify.annotations.NullMarked;
