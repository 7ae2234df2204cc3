package dev.tenon.component;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a node lost in a run.
 *
 * @param skippedRows rows that were left out as bad, late or refused by code
 * @param nullsAsText nulls that code turned into the text {@code null}
 * @param unconnected by output, the rows that were meant for it although it has no edge
 */
public record Losses(long skippedRows, long nullsAsText, Map<Integer, Long> unconnected) implements Serializable {
    public static final Losses NONE = new Losses(0, 0, Map.of());

    public Losses {
        unconnected = Collections.unmodifiableMap(new TreeMap<>(unconnected));
    }

    public Losses plus(Losses other) {
        Map<Integer, Long> both = new TreeMap<>(unconnected);
        other.unconnected.forEach((port, rows) -> both.merge(port, rows, Long::sum));
        return new Losses(skippedRows + other.skippedRows, nullsAsText + other.nullsAsText, both);
    }
}
