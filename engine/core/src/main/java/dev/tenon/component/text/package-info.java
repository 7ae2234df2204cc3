/** Reads and writes the settings that have a syntax of their own, for components and for their forms. */
@NullMarked
package dev.tenon.component.text;

import org.jspecify.annotations.NullMarked;
