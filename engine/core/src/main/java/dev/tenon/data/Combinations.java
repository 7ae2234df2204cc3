package dev.tenon.data;

/**
 * What a transform reads: {@code size} combinations of one row from each input. No value is copied to make one.
 *
 * <p>A join gives each input's batch with the row that each combination takes from it, where -1 is a missing side
 * whose fields read as null. Without row numbers, combination {@code i} takes row {@code i}.
 */
public final class Combinations {
    private final int size;
    private final Batch[] batches;
    private final int[][] rows;

    /** Takes ownership of the arrays. An entry of {@code rows} may be null. */
    public Combinations(int size, Batch[] batches, int[][] rows) {
        this.size = size;
        this.batches = batches;
        this.rows = rows;
    }

    /** Every row of one input. */
    public static Combinations of(Batch batch) {
        return new Combinations(batch.size(), new Batch[] {batch}, new int[1][]);
    }

    public int size() {
        return size;
    }

    public int inputs() {
        return batches.length;
    }

    public Batch batch(int input) {
        return batches[input];
    }

    /** The row of this input in one combination, or -1 if that side is missing. */
    public int row(int input, int combination) {
        int[] chosen = rows[input];
        return chosen == null ? combination : chosen[combination];
    }

    /** One input field with a value per combination. Each call gathers it anew. */
    public Column column(int input, int field) {
        int[] chosen = rows[input];
        Column column = batches[input].column(field);
        return chosen == null ? column : column.gather(chosen, size);
    }
}
