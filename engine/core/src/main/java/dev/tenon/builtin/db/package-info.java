/** The components that read, write and join databases over JDBC. */
@NullMarked
package dev.tenon.builtin.db;

import org.jspecify.annotations.NullMarked;
