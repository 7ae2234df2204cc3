/** The node that calls a subgraph, and the two that are its ends. The plan puts the subgraph's nodes between them. */
@NullMarked
package dev.tenon.builtin.subgraph;

import org.jspecify.annotations.NullMarked;
