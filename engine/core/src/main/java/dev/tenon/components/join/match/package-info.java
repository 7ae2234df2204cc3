/** What all joins do once candidates are known: choose, account, combine and transform. */
@NullMarked
package dev.tenon.components.join.match;

import org.jspecify.annotations.NullMarked;
