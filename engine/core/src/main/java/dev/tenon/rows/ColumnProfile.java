package dev.tenon.rows;

import dev.tenon.data.Field;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Exact figures of one field over some rows.
 *
 * @param distinct without null
 * @param least null if every row is, as is {@code greatest}
 * @param sum null also if the field is not numeric
 * @param commonest the commonest values but null, commonest first; each filter is a {@link RowFilter.OneOf}
 * @param histogram ranges in rising order, each a {@link RowFilter.Between}; empty for text and for a few values
 */
public record ColumnProfile(
        int rows,
        long nulls,
        long distinct,
        @Nullable Object least,
        @Nullable Object greatest,
        @Nullable Number sum,
        List<Bar> commonest,
        List<Bar> histogram) {
    /** The most values in {@link #commonest}. */
    public static final int MOST_VALUES = 500;

    /** Up to this many values are clearer one by one than in a histogram. */
    private static final int FEW_VALUES = 8;

    /** A table takes three times its size while it grows. */
    private static final double HEAP_SHARE = 0.15;

    /** Some of the rows, and the filter that gives exactly those. */
    public record Bar(RowFilter filter, long rows) {}

    public static ColumnProfile of(Rows rows, int field, Progress progress) {
        return of(rows, field, (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE), progress);
    }

    static ColumnProfile of(Rows rows, int field, long memory, Progress progress) {
        progress.expect(2L * rows.size());
        CompletableFuture<ValueCounts> counting =
                CompletableFuture.supplyAsync(() -> new ValueCounts(rows, field, MOST_VALUES, memory, progress));
        ColumnTotals totals = new ColumnTotals(rows.schema().field(field));
        for (int block = 0; block < rows.blocks(); block++) {
            progress.advance(rows.size(block));
            totals.add(rows.column(block, field));
        }
        List<Bar> histogram = histogram(rows, field, totals, progress);
        ValueCounts counts;
        try {
            counts = counting.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        return new ColumnProfile(
                rows.size(),
                totals.nulls(),
                counts.distinct(),
                totals.least(),
                totals.greatest(),
                totals.sum(),
                counts.commonest().stream()
                        .map(tally -> new Bar(is(field, rows.value(tally.firstRow(), field)), tally.rows()))
                        .toList(),
                counts.distinct() > FEW_VALUES ? histogram : List.of());
    }

    /** The filter for one value, which may be null. */
    public static RowFilter.OneOf is(int field, @Nullable Object value) {
        return new RowFilter.OneOf(field, Collections.singletonList(value), false);
    }

    private static List<Bar> histogram(Rows rows, int index, ColumnTotals totals, Progress progress) {
        Field field = rows.schema().field(index);
        Object least = totals.least();
        Object greatest = totals.greatest();
        List<Object> starts = least == null || greatest == null ? List.of() : RoundSteps.starts(field, least, greatest);
        if (starts.size() < 2) {
            progress.advance(rows.size());
            return List.of();
        }
        Cuts cuts = new Cuts(
                field, starts.stream().map(start -> new Cuts.Cut(start, false)).toList());
        long[] counts = new long[starts.size() + 1];
        for (int block = 0; block < rows.blocks(); block++) {
            progress.advance(rows.size(block));
            count(cuts.ranges(rows.column(block, index)), counts);
        }
        return IntStream.range(0, starts.size())
                .mapToObj(bar -> new Bar(
                        new RowFilter.Between(
                                index, starts.get(bar), bar + 1 < starts.size() ? starts.get(bar + 1) : null, false),
                        counts[bar + 1]))
                .toList();
    }

    private static void count(int[] ranges, long[] counts) {
        for (int range : ranges) {
            counts[Math.max(0, range)]++;
        }
    }
}
