package dev.tenon.builtin.flags;

import java.util.List;

/**
 * A flag join's part of the run report.
 *
 * @param keys the distinct keys, before {@code where}
 * @param combinations the commonest sets of flags, before {@code where}; empty unless the run explains
 */
public record FlagReport(long keys, long selected, List<Combination> combinations) {
    /** @param where the selection of exactly these keys */
    public record Combination(List<String> flags, long keys, String where) {}
}
