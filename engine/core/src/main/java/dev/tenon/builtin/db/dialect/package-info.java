/** What differs between databases, in one class for each. */
@NullMarked
package dev.tenon.builtin.db.dialect;

import org.jspecify.annotations.NullMarked;
