package dev.tenon.builtin.lookup;

import dev.tenon.builtin.join.ask.KeySource;
import dev.tenon.component.OperatorContext;
import dev.tenon.data.Schema;

/** Reads the maps of a cluster. The cluster module provides it, and is loaded only when such a map is joined. */
public interface ClusterMaps {
    /**
     * A map as a lookup table.
     *
     * @param cluster {@code HOST:PORT}; empty for the cluster that runs the graph
     * @param keyField the field that holds the map's key
     */
    record Table(String cluster, String map, boolean replicated, Schema schema, int keyField) {}

    /** It connects when first asked. */
    KeySource open(Table table, OperatorContext context);
}
