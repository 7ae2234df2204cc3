/** What all joins do once candidates are known: choose, account, combine and transform. */
@NullMarked
package dev.tenon.builtin.join.match;

import org.jspecify.annotations.NullMarked;
