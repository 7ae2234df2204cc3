package dev.tenon.builtin.flags;

import dev.tenon.component.Finding;
import dev.tenon.component.ReportType;
import dev.tenon.data.Counts;
import java.util.ArrayList;
import java.util.List;

/**
 * A flag join's part of the run report.
 *
 * @param keys the distinct keys, before {@code where}
 * @param combinations the commonest sets of flags, before {@code where}; empty unless the run explains
 */
public record FlagReport(long keys, long selected, List<Combination> combinations) {
    public static final ReportType<FlagReport> TYPE =
            ReportType.of(FlagReport.class).explainedBy(FlagReport::findings);

    /** @param where the selection of exactly these keys */
    public record Combination(List<String> flags, long keys, String where) {}

    /** How many keys have each combination of flags. A click on one selects its keys. */
    private List<Finding> findings(Finding.Context node) {
        String where = node.settings().unexpanded(FlagJoin.WHERE);
        List<Finding> findings = new ArrayList<>();
        findings.add(
                where.isEmpty()
                        ? new Finding.Heading(
                                Counts.of(keys, "key") + ". Click a combination to keep only its keys.",
                                Finding.Action.NONE)
                        : new Finding.Heading(
                                Counts.of(selected) + " of " + Counts.of(keys, "key") + " are " + where,
                                new Finding.Action.Change("Keep all keys", FlagJoin.WHERE, "")));
        for (Combination combination : combinations) {
            String flags = combination.flags.isEmpty() ? "no flag" : String.join(" + ", combination.flags);
            findings.add(new Finding.Option(
                    combination.keys, new Finding.Action.Change(flags, FlagJoin.WHERE, combination.where)));
        }
        return findings;
    }
}
