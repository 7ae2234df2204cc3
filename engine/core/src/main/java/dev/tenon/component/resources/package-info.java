/** The sequences, lookup tables and dictionary that a graph declares and its nodes share. */
@NullMarked
package dev.tenon.component.resources;

import org.jspecify.annotations.NullMarked;
