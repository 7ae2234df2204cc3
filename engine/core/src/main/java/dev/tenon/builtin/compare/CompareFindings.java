package dev.tenon.builtin.compare;

import dev.tenon.component.Finding;
import dev.tenon.component.Finding.Action;
import dev.tenon.data.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What the insight panel says of a comparison: the four counts, which fields differ, and why the totals do. */
final class CompareFindings {
    private static final int MOST_NAMES = 12;

    private final CompareReport report;
    private final String left;
    private final String right;
    private final List<Finding> findings = new ArrayList<>();

    private CompareFindings(CompareReport report, Finding.Context node) {
        this.report = report;
        this.left = node.inputName(0);
        this.right = node.inputName(1);
    }

    static List<Finding> of(CompareReport report, Finding.Context node) {
        CompareFindings all = new CompareFindings(report, node);
        all.addCounts();
        all.addDifferences();
        report.totals().forEach(all::addTotals);
        return all.findings;
    }

    private void addCounts() {
        addRows(report.same(), "the same", Outcome.SAME);
        addRows(report.changed(), "changed", Outcome.CHANGED);
        addRows(report.onlyLeft(), "only in " + left, Outcome.ONLY_LEFT);
        addRows(report.onlyRight(), "only in " + right, Outcome.ONLY_RIGHT);
    }

    private void addRows(long rows, String words, Outcome outcome) {
        findings.add(
                new Finding.Count(rows, words, "", rows > 0 ? new Action.ShowRows(outcome.output()) : Action.NONE));
    }

    private void addDifferences() {
        findings.add(new Finding.Heading(
                report.differences().isEmpty() ? "Only the keys were compared" : "Differences by field", Action.NONE));
        report.differences().stream()
                .filter(field -> field.rows() > 0)
                .sorted(Comparator.comparingLong(field -> -field.rows()))
                .forEach(field -> add(
                        field.rows(),
                        (field.rows() == 1 ? "differs in " : "differ in ") + field.field(),
                        field.examples().stream()
                                .map(pair -> pair.key() + ": " + pair.left() + " → " + pair.right())
                                .collect(Collectors.joining(",  "))));
        addFields(
                report.differences().stream()
                        .filter(field -> field.rows() == 0)
                        .map(CompareReport.Differences::field)
                        .toList(),
                "without differences");
        addFields(report.notComparedLeft(), "of " + left + " not compared");
        addFields(report.notComparedRight(), "of " + right + " not compared");
    }

    private void addFields(List<String> names, String words) {
        if (!names.isEmpty()) {
            add(names.size(), (names.size() == 1 ? "field " : "fields ") + words, Names.list(names, MOST_NAMES));
        }
    }

    /** The lines add up to the heading: on the left, on the right, and in the difference. */
    private void addTotals(CompareReport.Totals totals) {
        CompareReport.Total from = totals.left();
        CompareReport.Total to = totals.right();
        findings.add(new Finding.Heading(
                "Total of " + totals.field() + ": " + shown(from.all()) + " in " + left + ", " + shown(to.all())
                        + " in " + right + difference(from.all(), to.all()),
                Action.NONE));
        addPart(report.same(), "the same", from.same(), to.same());
        addPart(report.changed(), "changed", from.changed(), to.changed());
        addPart(report.onlyLeft(), "only in " + left, from.only(), "0");
        addPart(report.onlyRight(), "only in " + right, "0", to.only());
        if (totals.notFinite() > 0) {
            add(totals.notFinite(), "left out as NaN or infinite", "");
        }
    }

    private void addPart(long rows, String words, String from, String to) {
        if (rows > 0) {
            add(rows, words, shown(from) + " → " + shown(to) + difference(from, to));
        }
    }

    private void add(long number, String words, String examples) {
        findings.add(new Finding.Count(number, words, examples, Action.NONE));
    }

    /** Such as {@code (+1,200.50)} after a space; empty if there is none. */
    private static String difference(String from, String to) {
        BigDecimal change = new BigDecimal(to).subtract(new BigDecimal(from));
        return change.signum() == 0
                ? ""
                : " (" + (change.signum() > 0 ? "+" : "") + shown(change.toPlainString()) + ")";
    }

    private static String shown(String plain) {
        BigDecimal number = new BigDecimal(plain);
        return String.format(Locale.ROOT, "%,." + number.scale() + "f", number);
    }
}
