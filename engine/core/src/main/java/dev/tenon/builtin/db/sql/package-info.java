/** SQL as text: its tokens, parameters and statements. Nothing here contacts a database. */
@NullMarked
package dev.tenon.builtin.db.sql;

import org.jspecify.annotations.NullMarked;
