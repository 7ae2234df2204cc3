/** The JSON reader and writer, and records as JSON objects. */
@NullMarked
package dev.tenon.builtin.json;

import org.jspecify.annotations.NullMarked;
