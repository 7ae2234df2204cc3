/** The command line. A headless command loads no JavaFX class. */
@NullMarked
package dev.tenon.cli;

import org.jspecify.annotations.NullMarked;
