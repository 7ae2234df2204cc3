/** What compiled code runs on: its state, its operators and its way to the batches. Not part of the public API. */
@NullMarked
package dev.tenon.language.machine;

import org.jspecify.annotations.NullMarked;
