package dev.tenon.builtin.join.fuzzy;

import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.component.Level;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Review;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.data.Counts;
import dev.tenon.data.LongColumnBuilder;
import dev.tenon.data.fuzzy.Calibration;
import dev.tenon.data.fuzzy.Guess;
import dev.tenon.data.spill.Spool;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Gives each master its {@link Verdict}, sends the rows to their outputs, and counts them. */
final class FuzzyOutput {
    private static final int BANDS = 20;
    static final int MOST_DOUBTS = 500;

    private final FuzzySpec spec;
    private final OperatorContext context;
    private final Partners partners;
    private final Calibration calibration;
    private final List<Spool.Kept> masters;
    private final JoinTransform.Running transform;
    private final BitSet used = new BitSet();
    private final Map<Verdict.Kind, Long> counts = new EnumMap<>(Verdict.Kind.class);
    private final long[] histogram = new long[BANDS];
    private final Map<List<String>, Review.Doubt> doubts = new LinkedHashMap<>();

    /** Under {@code oneToOne}, for each lookup row the {@link Verdict#strength} of the surest master that matches it. */
    private final short[] bids;

    private int bidding;
    private int sending;
    private int retired;

    FuzzyOutput(
            FuzzySpec spec,
            OperatorContext context,
            Partners partners,
            Calibration calibration,
            List<Spool.Kept> masters) {
        this.spec = spec;
        this.context = context;
        this.partners = partners;
        this.calibration = calibration;
        this.masters = masters;
        this.transform = spec.transform().start(context, FuzzySpec.JOINED);
        this.bids = new short[spec.oneToOne() ? partners.rows.size() : 0];
    }

    Step step() throws IOException {
        if (spec.oneToOne() && bidding < masters.size()) {
            bid(masters.get(bidding++).get());
        } else if (sending < masters.size()) {
            send(masters.get(sending++).take());
        } else if (retired < partners.rows.size() && context.takesRows(FuzzySpec.UNUSED)) {
            int end = Math.min(partners.rows.size(), retired + context.batchRows());
            int[] unused =
                    IntStream.range(retired, end).filter(row -> !used.get(row)).toArray();
            context.emit(FuzzySpec.UNUSED, partners.rows.gather(unused, unused.length));
            retired = end;
        } else {
            transform.finish();
            if (count(Verdict.Kind.PARTNER_GONE) > 0) {
                context.log(
                        Level.WARNING,
                        "the lookup no longer has the accepted partner of "
                                + Counts.of(count(Verdict.Kind.PARTNER_GONE), "master") + ", now unmatched; see "
                                + spec.decisions());
            }
            return Step.DONE;
        }
        return Step.AGAIN;
    }

    FuzzyReport report() {
        long matched = count(Verdict.Kind.EXACT) + count(Verdict.Kind.SIMILAR) + count(Verdict.Kind.DECIDED);
        return new FuzzyReport(
                matched,
                counts.values().stream().mapToLong(Long::longValue).sum() - matched,
                count(Verdict.Kind.EXACT),
                count(Verdict.Kind.DECIDED),
                count(Verdict.Kind.DOUBTFUL),
                count(Verdict.Kind.OUTBID),
                count(Verdict.Kind.PARTNER_GONE),
                used.cardinality(),
                partners.rows.size() - used.cardinality(),
                Arrays.stream(histogram).boxed().toList(),
                spec.master().names(),
                spec.lookup().names(),
                List.copyOf(doubts.values()));
    }

    private long count(Verdict.Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    private Verdict judge(Batch withGuesses, int row) {
        return Verdict.of(
                spec.master().of(withGuesses, row),
                Partners.guessOf(withGuesses, row),
                partners,
                calibration,
                spec.thresholds());
    }

    private void bid(Batch withGuesses) {
        for (int row = 0; row < withGuesses.size(); row++) {
            Verdict verdict = judge(withGuesses, row);
            if (verdict.isMatch()) {
                bids[verdict.row()] = (short) Math.max(bids[verdict.row()], verdict.strength());
            }
        }
    }

    private void send(Batch withGuesses) throws IOException {
        Verdict[] verdicts = new Verdict[withGuesses.size()];
        Arrays.setAll(verdicts, row -> account(withGuesses, row));
        Batch master = withGuesses.withoutLast();
        int[] joined = rowsWhere(verdicts, verdict -> spec.outer() || verdict.isMatch());
        if (joined.length > 0) {
            int[] sides = IntStream.range(0, joined.length)
                    .map(place -> verdicts[joined[place]].isMatch() ? place : -1)
                    .toArray();
            transform.emit(new Combinations(
                    joined.length, new Batch[] {master, partnersOf(verdicts, joined)}, new int[][] {joined, sides}));
        }
        int[] unmatched = rowsWhere(verdicts, verdict -> !spec.outer() && !verdict.isMatch());
        context.emit(FuzzySpec.UNMATCHED, master.gather(unmatched, unmatched.length));
        int[] doubtful = rowsWhere(verdicts, verdict -> verdict.kind() == Verdict.Kind.DOUBTFUL);
        Batch pairs = master.gather(doubtful, doubtful.length);
        Batch partnerRows = partnersOf(verdicts, doubtful);
        for (int field = 0; field < partnerRows.width(); field++) {
            pairs = pairs.with(partnerRows.column(field));
        }
        context.emit(FuzzySpec.DOUBTFUL, pairs);
    }

    private Verdict account(Batch withGuesses, int row) {
        Verdict verdict = judge(withGuesses, row);
        if (verdict.isMatch()
                && spec.oneToOne()
                && (used.get(verdict.row()) || verdict.strength() < bids[verdict.row()])) {
            verdict = new Verdict(Verdict.Kind.OUTBID, verdict.row(), verdict.confidence());
        }
        if (verdict.isMatch()) {
            used.set(verdict.row());
        } else if (verdict.kind() == Verdict.Kind.DOUBTFUL && context.explains() && doubts.size() < MOST_DOUBTS) {
            doubts.computeIfAbsent(
                    spec.master().of(withGuesses, row), key -> doubt(key, Partners.guessOf(withGuesses, row)));
        }
        counts.merge(verdict.kind(), 1L, Long::sum);
        histogram[Math.min(BANDS - 1, verdict.confidence() * BANDS / FuzzySpec.CERTAIN)]++;
        return verdict;
    }

    private Review.Doubt doubt(List<String> key, Guess guess) {
        return new Review.Doubt(
                key,
                partners.of(key, guess, calibration, Guess.MOST_CANDIDATES).stream()
                        .map(partner -> new Review.Candidate(
                                spec.lookup().of(partners.rows, partner.row()),
                                (double) partner.ownConfidence() / FuzzySpec.CERTAIN,
                                partner.twins()))
                        .toList());
    }

    /** The best partners of these masters, with the confidence as a last field. */
    private Batch partnersOf(Verdict[] verdicts, int[] chosen) {
        LongColumnBuilder confidences = new LongColumnBuilder(chosen.length);
        IntStream.of(chosen).forEach(row -> confidences.add(verdicts[row].confidence()));
        int[] rows = IntStream.of(chosen).map(row -> verdicts[row].row()).toArray();
        return partners.rows.gather(rows, rows.length).with(confidences.build());
    }

    private static int[] rowsWhere(Verdict[] verdicts, Predicate<Verdict> wanted) {
        return IntStream.range(0, verdicts.length)
                .filter(row -> wanted.test(verdicts[row]))
                .toArray();
    }
}
