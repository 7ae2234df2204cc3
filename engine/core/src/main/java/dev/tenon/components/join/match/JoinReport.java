package dev.tenon.components.join.match;

import java.util.List;

/**
 * A join's part of the run report. It accounts for every input row.
 *
 * @param matched the masters with a match in every inner lookup, or in every lookup if none is inner
 * @param unmatched the other masters
 */
public record JoinReport(long matched, long unmatched, List<Lookup> lookups, long spilledBytes) {
    /**
     * One lookup, whose {@code rows} are {@code used}, {@code unused} or {@code discarded}.
     *
     * @param missedMasters the masters without a match in this lookup
     * @param multiplying the keys with the most matches; like {@code misses}, empty unless the run explains
     */
    public record Lookup(
            int input,
            long rows,
            long used,
            long unused,
            long discarded,
            long missedMasters,
            List<Multiplier> multiplying,
            List<Miss> misses) {}

    /** A key that {@code masters} rows have, each of which gave {@code matches} records. */
    public record Multiplier(String key, long masters, long matches) {}

    /**
     * Masters that missed for one reason.
     *
     * @param reason {@code keyCleanup}, {@code nullKey}, {@code condition} or {@code noPartner}
     * @param keyCleanup for that reason, what to add to the setting to make them match, such as {@code trim;ignoreCase}
     * @param message such as {@code 412 would match if trimmed}
     */
    public record Miss(String reason, String keyCleanup, long rows, String message, List<Example> examples) {}

    /** @param lookup the key that the master would match; empty if there is none */
    public record Example(String master, String lookup) {}
}
