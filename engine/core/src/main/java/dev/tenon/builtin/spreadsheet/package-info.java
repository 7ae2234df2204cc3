/** The reader of .xlsx and .xls workbooks, and the writer of .xlsx. */
@NullMarked
package dev.tenon.builtin.spreadsheet;

import org.jspecify.annotations.NullMarked;
