/** What the user can do to a graph, as functions from one graph to the next. Nothing here uses JavaFX. */
@NullMarked
package dev.tenon.designer.edit;

import org.jspecify.annotations.NullMarked;
