package dev.tenon.component;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a component's {@link Operator#report} gives, and what can be done with it. The record travels between the
 * members of a cluster as JSON, so it holds only numbers, flags, text, lists, maps and other such records.
 */
public final class ReportType<R extends Record> {
    private final Class<R> record;
    private final @Nullable BinaryOperator<R> merger;
    private final @Nullable BinaryOperator<R> mergerByKey;
    private final @Nullable BiFunction<R, Finding.Context, List<Finding>> explainer;

    private ReportType(
            Class<R> record,
            @Nullable BinaryOperator<R> merger,
            @Nullable BinaryOperator<R> mergerByKey,
            @Nullable BiFunction<R, Finding.Context, List<Finding>> explainer) {
        this.record = record;
        this.merger = merger;
        this.mergerByKey = mergerByKey;
        this.explainer = explainer;
    }

    public static <R extends Record> ReportType<R> of(Class<R> record) {
        return new ReportType<>(record, null, null, null);
    }

    /** How the reports of two members become one. Without this, only the record's whole numbers are added up. */
    public ReportType<R> mergedBy(BinaryOperator<R> plus) {
        return new ReportType<>(record, plus, mergerByKey, explainer);
    }

    /** Replaces {@link #mergedBy} where no two members saw the same key, which may let more figures be added. */
    public ReportType<R> mergedByKey(BinaryOperator<R> plus) {
        return new ReportType<>(record, merger, plus, explainer);
    }

    /** What the designer's insight panel draws for a report, from the top down. It must be quick. */
    public ReportType<R> explainedBy(BiFunction<R, Finding.Context, List<Finding>> findings) {
        return new ReportType<>(record, merger, mergerByKey, findings);
    }

    public Class<R> record() {
        return record;
    }

    public boolean isExplained() {
        return explainer != null;
    }

    /** One report for all members; empty if the component does not say how to make it. */
    public Optional<R> merge(List<?> reports, boolean partitionedByKey) {
        BinaryOperator<R> plus = partitionedByKey && mergerByKey != null ? mergerByKey : merger;
        return plus == null
                ? Optional.empty()
                : reports.stream().map(record::cast).reduce(plus);
    }

    /** None for a report of another type. */
    public List<Finding> findings(Object report, Finding.Context context) {
        return explainer != null && record.isInstance(report)
                ? explainer.apply(record.cast(report), context)
                : List.of();
    }
}
