package dev.tenon.builtin.join.fuzzy;

import dev.tenon.builtin.join.match.JoinFindings;
import dev.tenon.component.Finding;
import dev.tenon.component.Finding.Action;
import dev.tenon.component.ReportType;
import dev.tenon.component.Review;
import dev.tenon.data.Counts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A fuzzy join's part of the run report. Each master is {@code matched} or {@code unmatched}, and each lookup row
 * {@code used} or {@code unused}.
 *
 * @param exact the matched masters whose key has the same words as their partner's
 * @param decided the matched masters whose partner the user has accepted
 * @param doubtful the unmatched masters that wait for a decision
 * @param outbid the unmatched masters whose partner went to a surer one
 * @param partnerGone the unmatched masters whose accepted partner the lookup no longer has
 * @param histogram see {@link Review}
 * @param doubts the first of them; empty unless the run explains
 */
public record FuzzyReport(
        long matched,
        long unmatched,
        long exact,
        long decided,
        long doubtful,
        long outbid,
        long partnerGone,
        long used,
        long unused,
        List<Long> histogram,
        List<String> masterKey,
        List<String> lookupKey,
        List<Review.Doubt> doubts) {
    /** One member of a cluster runs the whole join, so there is never a second report to merge. */
    public static final ReportType<FuzzyReport> TYPE =
            ReportType.of(FuzzyReport.class).mergedBy((only, none) -> only).explainedBy(FuzzyReport::findings);

    private record FileRecorder(List<String> masterKey, List<String> lookupKey) implements Review.Recorder {
        @Override
        public void record(Path file, List<String> master, List<String> lookup, Review.Decision decision) {
            new Decisions(masterKey, lookupKey).record(file, master, lookup, decision);
        }
    }

    private List<Finding> findings(Finding.Context node) {
        List<Finding> findings = new ArrayList<>(List.of(
                JoinFindings.masters(matched, unmatched, node),
                new Finding.Share(
                        node.inputName(1),
                        used,
                        used + unused,
                        "used",
                        Counts.of(unused) + (node.isExact() ? " unused" : " not met by the sample"),
                        unused > 0 ? new Action.ShowRows(FuzzySpec.UNUSED) : Action.NONE)));
        List.of(
                        count(exact, "matched with the same words"),
                        count(matched - exact - decided, "matched by likeness"),
                        count(decided, "matched by your decision"),
                        new Finding.Count(doubtful, "in doubt", "", new Action.ShowRows(FuzzySpec.DOUBTFUL)),
                        count(outbid, "lost their partner to a surer row"),
                        count(partnerGone, "had an accepted partner that is gone"),
                        count(unmatched - doubtful - outbid - partnerGone, "without a likely partner"))
                .forEach(count -> {
                    if (count.number() > 0) {
                        findings.add(count);
                    }
                });
        FuzzySpec.Thresholds thresholds = FuzzySpec.Thresholds.of(node.settings());
        findings.add(new Finding.ToReview(new Review(
                histogram,
                new Review.Threshold(FuzzySpec.REVIEW_FROM, (double) thresholds.review() / FuzzySpec.CERTAIN),
                new Review.Threshold(FuzzySpec.MIN_CONFIDENCE, (double) thresholds.accept() / FuzzySpec.CERTAIN),
                doubts,
                doubts.size() == FuzzyOutput.MOST_DOUBTS,
                FuzzySpec.DECISIONS,
                new FileRecorder(masterKey, lookupKey))));
        return findings;
    }

    private static Finding.Count count(long rows, String words) {
        return new Finding.Count(rows, words, "", Action.NONE);
    }
}
