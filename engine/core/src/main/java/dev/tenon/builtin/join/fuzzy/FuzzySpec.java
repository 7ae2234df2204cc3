package dev.tenon.builtin.join.fuzzy;

import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.component.Attribute;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One checked fuzzy join.
 *
 * @param transform its lookup has the confidence as a last field
 * @param outer whether masters without a partner are joined to nulls
 * @param decisions null if the node names no such file
 */
public record FuzzySpec(
        KeyTexts master,
        KeyTexts lookup,
        JoinTransform transform,
        boolean outer,
        boolean oneToOne,
        Thresholds thresholds,
        @Nullable Path decisions) {
    public static final int JOINED = 0;
    public static final int UNMATCHED = 1;
    public static final int UNUSED = 2;
    public static final int DOUBTFUL = 3;

    /** Confidences are counted in thousandths. */
    static final int CERTAIN = 1000;

    public static final Attribute MIN_CONFIDENCE = Attribute.of(
                    "minConfidence",
                    "Accept from",
                    Attribute.Kind.DECIMAL,
                    "A pair is joined if its confidence, from 0 to 1, is at least this. Of the pairs near 0.9, about nine in ten are right.")
            .byDefault("0.5")
            .decidesRows();
    public static final Attribute REVIEW_FROM = Attribute.of(
                    "reviewFrom",
                    "Review from",
                    Attribute.Kind.DECIMAL,
                    "A pair that is not accepted is doubtful if its confidence is at least this.")
            .byDefault("0.1")
            .decidesRows();
    public static final Attribute DECISIONS = Attribute.of(
            "decisionsURL",
            "Decisions",
            Attribute.Kind.INPUT_FILE,
            "A CSV file of the pairs that you have accepted or rejected. They win over any confidence. The review makes the file.");

    /** In thousandths. If {@code review} is not below {@code accept}, no pair is doubtful for its confidence. */
    public record Thresholds(int review, int accept) {
        public static Thresholds of(Settings settings) {
            return new Thresholds(thousandths(settings, REVIEW_FROM), thousandths(settings, MIN_CONFIDENCE));
        }

        private static int thousandths(Settings settings, Attribute setting) {
            BigDecimal value = settings.decimal(setting).orElseThrow();
            if (value.signum() < 0 || value.compareTo(BigDecimal.ONE) > 0 || value.scale() > 18) {
                throw new SettingException(setting, value + " is not a confidence from 0 to 1, such as 0.8");
            }
            return value.movePointRight(3).setScale(0, RoundingMode.CEILING).intValueExact();
        }
    }
}
