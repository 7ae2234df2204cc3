/** The graph file: an immutable document, its XML, and the parameters and metadata around it. */
@NullMarked
package dev.tenon.graph;

import org.jspecify.annotations.NullMarked;
