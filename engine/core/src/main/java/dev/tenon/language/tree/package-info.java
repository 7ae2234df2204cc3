/** The typed tree that every spelling becomes. Not part of the public API. */
@NullMarked
package dev.tenon.language.tree;

import org.jspecify.annotations.NullMarked;
