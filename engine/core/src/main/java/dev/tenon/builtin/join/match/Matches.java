package dev.tenon.builtin.join.match;

import org.jspecify.annotations.Nullable;

/**
 * The rows of one lookup that go with each row of a master batch: master {@code m} has the positions from
 * {@code from[m]} up to {@code to[m]}.
 *
 * @param order the row at each position; null if positions are rows
 */
public record Matches(LookupRows rows, int[] from, int[] to, int @Nullable [] order) {
    /** No match for any of this many masters. */
    public static Matches none(LookupRows rows, int masters) {
        return new Matches(rows, new int[masters], new int[masters], null);
    }

    /** A range of rows for a single master. */
    public static Matches range(LookupRows rows, int from, int to) {
        return new Matches(rows, new int[] {from}, new int[] {to}, null);
    }

    public int count(int master) {
        return to[master] - from[master];
    }

    public int row(int position) {
        return order == null ? position : order[position];
    }
}
