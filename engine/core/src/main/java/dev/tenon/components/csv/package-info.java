/** The CSV reader and writer. */
@NullMarked
package dev.tenon.components.csv;

import org.jspecify.annotations.NullMarked;
