/** Reconciles two inputs: which rows are the same, which have changed, and which only one side has. */
@NullMarked
package dev.tenon.builtin.compare;

import org.jspecify.annotations.NullMarked;
