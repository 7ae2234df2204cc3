/** Runs a plan on the cores of this machine, and previews one on a sample. */
@NullMarked
package dev.tenon.runtime;

import org.jspecify.annotations.NullMarked;
