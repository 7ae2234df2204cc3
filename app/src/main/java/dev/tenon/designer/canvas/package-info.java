/** The drawing of a graph, and one class for each gesture on it. */
@NullMarked
package dev.tenon.designer.canvas;

import org.jspecify.annotations.NullMarked;
