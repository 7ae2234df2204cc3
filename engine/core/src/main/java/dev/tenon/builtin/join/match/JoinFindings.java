package dev.tenon.builtin.join.match;

import dev.tenon.component.Attribute;
import dev.tenon.component.Finding;
import dev.tenon.component.Finding.Action;
import dev.tenon.data.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** What the insight panel says of a join: how many rows matched, why others did not, and which keys multiply rows. */
public final class JoinFindings {
    private static final Attribute JOIN_TYPE = Attribute.of("joinType", "", Attribute.Kind.JOIN_TYPE, "");
    private static final int UNMATCHED_OUTPUT = 1;

    private JoinFindings() {}

    static List<Finding> of(JoinReport report, Finding.Context node) {
        List<Finding> findings = new ArrayList<>(List.of(masters(report.matched(), report.unmatched(), node)));
        report.lookups().forEach(lookup -> findings.add(used(lookup, node)));
        for (JoinReport.Lookup lookup : report.lookups()) {
            String where = report.lookups().size() > 1 ? " in " + node.inputName(lookup.input()) : "";
            if (!lookup.misses().isEmpty()) {
                findings.add(new Finding.Heading("Why rows found no match" + where, Action.NONE));
                lookup.misses().stream()
                        .sorted(Comparator.comparing(miss -> miss.keyCleanup().isEmpty()))
                        .forEach(miss -> findings.add(missed(miss, lookup.input(), node)));
            }
            if (!lookup.multiplying().isEmpty()) {
                findings.add(new Finding.Heading("Keys that multiply rows" + where, Action.NONE));
                lookup.multiplying().forEach(key -> findings.add(multiplied(key)));
            }
        }
        return findings;
    }

    /** The first finding of every join. An outer join keeps its unmatched masters, so no output has only those. */
    public static Finding masters(long matched, long unmatched, Finding.Context node) {
        boolean kept = keepsUnmatched(node);
        return new Finding.Share(
                node.inputName(0),
                matched,
                matched + unmatched,
                "matched",
                Counts.of(unmatched) + (kept ? " unmatched, and kept" : " unmatched"),
                !kept && unmatched > 0 ? new Action.ShowRows(UNMATCHED_OUTPUT) : Action.NONE);
    }

    private static boolean keepsUnmatched(Finding.Context node) {
        return node.settings().unexpanded(JOIN_TYPE).matches("(?i)(\\w+outer#?)+");
    }

    private static Finding used(JoinReport.Lookup lookup, Finding.Context node) {
        String rest = Counts.of(lookup.unused())
                + (node.isExact() ? " unused" : " not met by the sample")
                + (lookup.discarded() > 0 ? " · " + Counts.of(lookup.discarded(), "duplicate") + " discarded" : "");
        return new Finding.Share(
                node.inputName(lookup.input()),
                lookup.used(),
                lookup.rows(),
                "used",
                rest,
                node.isExact() && lookup.unused() > 0
                        ? new Action.ShowRows(UNMATCHED_OUTPUT + lookup.input())
                        : Action.NONE);
    }

    private static Finding missed(JoinReport.Miss miss, int input, Finding.Context node) {
        String examples = miss.examples().stream()
                .map(example -> example.master() + (example.lookup().isEmpty() ? "" : " → " + example.lookup()))
                .collect(Collectors.joining(",  "));
        return new Finding.Count(
                miss.rows(),
                miss.message().replaceFirst("^[\\d,]+ ", ""),
                examples,
                miss.keyCleanup().isEmpty()
                        ? miss.reason().equals(JoinReport.Miss.TYPO)
                                ? new Action.MatchFuzzily(UNMATCHED_OUTPUT, input, keepsUnmatched(node))
                                : Action.NONE
                        : new Action.AddKeyCleanups(List.of(miss.keyCleanup().split(";"))));
    }

    private static Finding multiplied(JoinReport.Multiplier key) {
        return new Finding.Count(
                key.masters() * key.matches(),
                "rows from " + Counts.of(key.masters(), "master") + " × " + Counts.of(key.matches()) + " matches",
                key.key(),
                Action.NONE);
    }
}
