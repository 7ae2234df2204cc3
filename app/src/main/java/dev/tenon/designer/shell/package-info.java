/** The window around the canvas: menus, palette, tabs and status. */
@NullMarked
package dev.tenon.designer.shell;

import org.jspecify.annotations.NullMarked;
