/** The components that run the user's code on one input. */
@NullMarked
package dev.tenon.builtin.code;

import org.jspecify.annotations.NullMarked;
