/** The CSV reader and writer. */
@NullMarked
package dev.tenon.builtin.csv;

import org.jspecify.annotations.NullMarked;
