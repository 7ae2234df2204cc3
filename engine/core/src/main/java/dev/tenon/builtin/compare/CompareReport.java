package dev.tenon.builtin.compare;

import dev.tenon.component.ReportType;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A comparison's part of the run report. It accounts for every input row: those of each side are {@code same},
 * {@code changed}, or only on that side.
 *
 * @param differences one for each compared field
 * @param totals one for each compared numeric field; empty unless the run explains
 * @param notComparedLeft the left side's fields that are neither in the key nor compared
 */
public record CompareReport(
        long same,
        long changed,
        long onlyLeft,
        long onlyRight,
        List<Differences> differences,
        List<Totals> totals,
        List<String> notComparedLeft,
        List<String> notComparedRight,
        long spilledBytes) {
    static final int EXAMPLES = 3;

    static final ReportType<CompareReport> TYPE =
            ReportType.of(CompareReport.class).mergedBy(CompareReport::plus).explainedBy(CompareFindings::of);

    /**
     * The changed pairs in which one field differs.
     *
     * @param examples empty unless the run explains
     */
    public record Differences(String field, long rows, List<Example> examples) {
        private Differences plus(Differences other) {
            return new Differences(
                    field,
                    rows + other.rows,
                    Stream.concat(examples.stream(), other.examples.stream())
                            .limit(EXAMPLES)
                            .toList());
        }
    }

    /** A pair's key, and its two values of a field. */
    public record Example(String key, String left, String right) {}

    /**
     * What a numeric field adds up to on each side.
     *
     * @param notFinite how many values of both sides are left out because they are NaN or infinite
     */
    public record Totals(String field, Total left, Total right, long notFinite) {
        private Totals plus(Totals other) {
            return new Totals(field, left.plus(other.left), right.plus(other.right), notFinite + other.notFinite);
        }
    }

    /** The sum of one side and its three parts. They are exact, and are text so that no reader of JSON rounds them. */
    public record Total(String all, String same, String changed, String only) {
        static Total of(BigDecimal same, BigDecimal changed, BigDecimal only) {
            return new Total(
                    same.add(changed).add(only).toPlainString(),
                    same.toPlainString(),
                    changed.toPlainString(),
                    only.toPlainString());
        }

        private Total plus(Total other) {
            return of(sum(same, other.same), sum(changed, other.changed), sum(only, other.only));
        }

        private static BigDecimal sum(String one, String other) {
            return new BigDecimal(one).add(new BigDecimal(other));
        }
    }

    /** For two instances that had different keys. */
    private CompareReport plus(CompareReport other) {
        return new CompareReport(
                same + other.same,
                changed + other.changed,
                onlyLeft + other.onlyLeft,
                onlyRight + other.onlyRight,
                merged(differences, other.differences, Differences::plus),
                merged(totals, other.totals, Totals::plus),
                notComparedLeft,
                notComparedRight,
                spilledBytes + other.spilledBytes);
    }

    private static <T> List<T> merged(List<T> these, List<T> those, BinaryOperator<T> plus) {
        return IntStream.range(0, these.size())
                .mapToObj(i -> plus.apply(these.get(i), those.get(i)))
                .toList();
    }
}
