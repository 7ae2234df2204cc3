/** Types, schemas and the column batches that edges carry. */
@NullMarked
package dev.tenon.data;

import org.jspecify.annotations.NullMarked;
