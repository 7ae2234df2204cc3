package dev.tenon.plan;

import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import java.util.List;

/**
 * A connection between two nodes that run.
 *
 * @param edges the graph's edges that it follows; more than one where it passes through disabled nodes
 */
public record Link(PortRef from, PortRef to, List<GraphEdge> edges) {}
