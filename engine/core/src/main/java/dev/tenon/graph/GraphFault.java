package dev.tenon.graph;

import org.jspecify.annotations.Nullable;

/** Something wrong in a graph file that leaves the rest of it usable. */
public record GraphFault(int line, @Nullable String node, String message) {}
