package dev.tenon.builtin.join.match;

import dev.tenon.component.ReportType;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A join's part of the run report. It accounts for every input row.
 *
 * @param matched the masters with a match in every inner lookup, or in every lookup if none is inner
 * @param unmatched the other masters
 */
public record JoinReport(long matched, long unmatched, List<Lookup> lookups, long spilledBytes) {
    public static final ReportType<JoinReport> TYPE =
            ReportType.of(JoinReport.class).mergedBy(JoinReport::plusMasters).mergedByKey(JoinReport::plus);

    /** For joins whose outputs are the joined rows, the unmatched masters, and then the unused rows of each lookup. */
    public static final ReportType<JoinReport> EXPLAINED = TYPE.explainedBy(JoinFindings::of);

    /** For two instances that each had all lookup rows. Both may have used the same ones, so those cannot be added up. */
    private JoinReport plusMasters(JoinReport other) {
        return new JoinReport(
                matched + other.matched, unmatched + other.unmatched, List.of(), spilledBytes + other.spilledBytes);
    }

    /** For two instances that had different keys. */
    private JoinReport plus(JoinReport other) {
        return new JoinReport(
                matched + other.matched,
                unmatched + other.unmatched,
                IntStream.range(0, lookups.size())
                        .mapToObj(k -> lookups.get(k).plus(other.lookups.get(k)))
                        .toList(),
                spilledBytes + other.spilledBytes);
    }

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
            List<Miss> misses) {
        /** The reasons are dropped: a key that would match after a cleanup may lie with the other instance. */
        private Lookup plus(Lookup other) {
            return new Lookup(
                    input,
                    rows + other.rows,
                    used + other.used,
                    unused + other.unused,
                    discarded + other.discarded,
                    missedMasters + other.missedMasters,
                    Stream.concat(multiplying.stream(), other.multiplying.stream())
                            .sorted(Comparator.comparingLong(key -> -key.matches()))
                            .limit(MultiplyingKeys.KEPT)
                            .toList(),
                    List.of());
        }
    }

    /** A key that {@code masters} rows have, each of which gave {@code matches} records. */
    public record Multiplier(String key, long masters, long matches) {}

    /**
     * Masters that missed for one reason.
     *
     * @param reason {@code keyCleanup}, {@code typo}, {@code nullKey}, {@code condition} or {@code noPartner}
     * @param keyCleanup for that reason, what to add to the setting to make them match, such as {@code trim;ignoreCase}
     * @param message such as {@code 412 would match if trimmed}
     */
    public record Miss(String reason, String keyCleanup, long rows, String message, List<Example> examples) {
        static final String TYPO = "typo";
    }

    /** @param lookup the key that the master would match; empty if there is none */
    public record Example(String master, String lookup) {}
}
