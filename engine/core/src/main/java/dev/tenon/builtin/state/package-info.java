/** What readers remember from one run to the next. */
@NullMarked
package dev.tenon.builtin.state;

import org.jspecify.annotations.NullMarked;
