package dev.tenon.builtin.join.fuzzy;

import dev.tenon.data.fuzzy.Calibration;
import dev.tenon.data.fuzzy.Guess;
import java.util.List;

/**
 * What becomes of one master.
 *
 * @param row its best partner in the lookup; -1 if it has no candidate
 * @param confidence in thousandths
 */
record Verdict(Kind kind, int row, int confidence) {
    enum Kind {
        /** The keys have the same words. */
        EXACT,
        SIMILAR,
        /** The user has accepted the pair. */
        DECIDED,
        DOUBTFUL,
        /** Under {@code oneToOne}, its partner went to a surer master. */
        OUTBID,
        /** The user has accepted a partner that the lookup no longer has. No other takes its place. */
        PARTNER_GONE,
        ALONE
    }

    static Verdict of(
            List<String> master,
            Guess guess,
            Partners partners,
            Calibration calibration,
            FuzzySpec.Thresholds thresholds) {
        if (partners.hasAccepted(master)) {
            int row = partners.acceptedRow(master);
            return row < 0 ? new Verdict(Kind.PARTNER_GONE, -1, 0) : new Verdict(Kind.DECIDED, row, FuzzySpec.CERTAIN);
        }
        if (guess.candidates().isEmpty()) {
            return new Verdict(Kind.ALONE, -1, 0);
        }
        Partners.Partner best = partners.of(master, guess, calibration, 1).get(0);
        // Which of several equal rows is meant is a question for the user, however sure the key is.
        boolean accepted = best.twins() == 1 && best.confidence() >= thresholds.accept();
        Kind kind = accepted
                ? guess.isExact() ? Kind.EXACT : Kind.SIMILAR
                : best.confidence() >= Math.min(thresholds.review(), thresholds.accept()) ? Kind.DOUBTFUL : Kind.ALONE;
        return new Verdict(kind, best.row(), best.ownConfidence());
    }

    boolean isMatch() {
        return kind == Kind.EXACT || kind == Kind.SIMILAR || kind == Kind.DECIDED;
    }

    /** Decides between the masters that match one row. It is above 0. */
    int strength() {
        return 1 + confidence + (kind == Kind.DECIDED ? 2 : kind == Kind.EXACT ? 1 : 0);
    }
}
