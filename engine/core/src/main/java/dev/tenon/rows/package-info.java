/** Keeps the rows of a run, and answers questions about them: filter, sort, profile, and where a value went. */
@NullMarked
package dev.tenon.rows;

import org.jspecify.annotations.NullMarked;
