package dev.tenon.designer.canvas;

import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;

/** What lies under the pointer. */
sealed interface Hit {
    record OnPort(Side side, PortRef port) implements Hit {}

    /** A node or a note. */
    record OnItem(String id) implements Hit {}

    /** The corner that resizes a note. */
    record OnCorner(String note) implements Hit {}

    record OnEdge(GraphEdge edge) implements Hit {}

    record OnNothing() implements Hit {}
}
