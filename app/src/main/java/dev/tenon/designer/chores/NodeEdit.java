package dev.tenon.designer.chores;

import dev.tenon.graph.GraphNode;
import org.jspecify.annotations.Nullable;

/**
 * What an edit has done to one node.
 *
 * @param old null if the edit has added the node
 */
public record NodeEdit(@Nullable GraphNode old, GraphNode node, boolean gainedInput) {}
