package dev.tenon.rows;

import dev.tenon.data.Column;
import dev.tenon.data.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that meet some filters, in their order and in the blocks that they had. */
public final class MatchingRows implements Rows {
    private final Rows all;

    /** For each block, which of its rows match. */
    private final int[][] chosen;

    private final int[] starts;

    private MatchingRows(Rows all, int[][] chosen) {
        this.all = all;
        this.chosen = chosen;
        this.starts = new int[chosen.length + 1];
        for (int block = 0; block < chosen.length; block++) {
            starts[block + 1] = starts[block] + chosen[block].length;
        }
    }

    /** The rows that meet every filter. It reads on all cores. */
    public static Rows of(Rows all, List<RowFilter> filters, Progress progress) {
        if (filters.isEmpty()) {
            return all;
        }
        List<RowCheck> checks = filters.stream()
                .map(filter -> new RowCheck(filter, all.schema()))
                .toList();
        progress.expect(all.size());
        return new MatchingRows(
                all,
                IntStream.range(0, all.blocks())
                        .parallel()
                        .mapToObj(block -> {
                            progress.advance(all.size(block));
                            return matching(all, block, checks);
                        })
                        .toArray(int[][]::new));
    }

    private static int[] matching(Rows all, int block, List<RowCheck> checks) {
        int[] rows = new int[all.size(block)];
        int count = rows.length;
        for (int row = 0; row < count; row++) {
            rows[row] = row;
        }
        for (int check = 0; check < checks.size() && count > 0; check++) {
            count = retain(rows, count, checks.get(check).passed(rows.length, field -> all.column(block, field)));
        }
        return Arrays.copyOf(rows, count);
    }

    private static int retain(int[] rows, int count, boolean[] passed) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            kept += passed[rows[i]] ? 1 : 0;
        }
        return kept;
    }

    @Override
    public Schema schema() {
        return all.schema();
    }

    @Override
    public int blocks() {
        return chosen.length;
    }

    @Override
    public int start(int block) {
        return starts[block];
    }

    @Override
    public Column column(int block, int field) {
        int[] rows = chosen[block];
        if (rows.length == 0) {
            return Column.ofNulls(schema().field(field), 0);
        }
        Column column = all.column(block, field);
        return rows.length == column.size() ? column : column.gather(rows, rows.length);
    }

    @Override
    public @Nullable Object value(int row, int field) {
        return all.value(among(row), field);
    }

    @Override
    public int place(int row) {
        return all.place(among(row));
    }

    private int among(int row) {
        int block = blockOf(row);
        return all.start(block) + chosen[block][row - starts[block]];
    }
}
