/** The reader and writer of .xlsx workbooks. */
@NullMarked
package dev.tenon.components.spreadsheet;

import org.jspecify.annotations.NullMarked;
