/** The tabs below the canvas. */
@NullMarked
package dev.tenon.designer.panels;

import org.jspecify.annotations.NullMarked;
