package dev.tenon.component.spi;

import dev.tenon.component.OperatorContext;
import java.util.Map;
import java.util.Set;

/** Reads the maps of a cluster. The Jet module provides it, and is loaded only when such a map is joined. */
public interface ClusterMaps {
    /** @param cluster {@code HOST:PORT}; empty for the cluster that runs the graph */
    record Address(String cluster, String map, boolean replicated) {}

    /** A value that the map marks as JSON. */
    record Json(String text) {}

    /** The values of these keys; a key that the map lacks is absent or has null. It blocks, and connects on first use. */
    Map<Object, Object> getAll(Address address, Set<Object> keys, OperatorContext context);
}
