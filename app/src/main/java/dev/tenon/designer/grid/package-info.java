/** The grid of rows: its cells, the heads with their profiles, and the menus and filters of its columns. */
@NullMarked
package dev.tenon.designer.grid;

import org.jspecify.annotations.NullMarked;
