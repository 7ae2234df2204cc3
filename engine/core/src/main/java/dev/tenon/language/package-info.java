/** The transform language: compile code, run it on batches, and help an editor with it. */
@NullMarked
package dev.tenon.language;

import org.jspecify.annotations.NullMarked;
