package dev.tenon.builtin.join.match;

import dev.tenon.data.Batch;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The combinations of one master whose matches are too many for memory, and so lie in several pieces. It gives one
 * {@link MatchBlock} per step of an odometer over the pieces, so the records keep the order that a single block would
 * have.
 */
final class LargeGroup implements Iterator<MatchBlock> {
    private final Batch master;
    private final List<List<Matches>> pieces;
    /**
     * The last lookup that has several pieces. The odometer moves it a piece at a time, and the lookups before it a row
     * at a time. Those after it have one piece, which each block covers whole.
     */
    private final int pivot;

    private final int[] piece;
    private final int[] offset;
    private boolean ended;

    /** @param pieces per lookup: pieces that have matches, or else one that has none */
    LargeGroup(Batch master, List<List<Matches>> pieces) {
        this.master = master;
        this.pieces = pieces;
        this.pivot = IntStream.range(0, pieces.size())
                .filter(k -> pieces.get(k).size() > 1)
                .max()
                .orElse(0);
        this.piece = new int[pieces.size()];
        this.offset = new int[pieces.size()];
    }

    @Override
    public boolean hasNext() {
        return !ended;
    }

    @Override
    public MatchBlock next() {
        Matches[] matches = new Matches[piece.length];
        for (int k = 0; k < matches.length; k++) {
            Matches whole = pieces.get(k).get(piece[k]);
            int row = k < pivot && whole.count(0) > 0 ? whole.row(whole.from()[0] + offset[k]) : -1;
            matches[k] = row < 0 ? whole : Matches.range(whole.rows(), row, row + 1);
        }
        int k = pivot;
        while (k >= 0 && !advance(k)) {
            k--;
        }
        ended = k < 0;
        return new MatchBlock(master, new int[1], 1, matches);
    }

    /** False if the lookup has wrapped around to its start. */
    private boolean advance(int k) {
        if (k < pivot && ++offset[k] < pieces.get(k).get(piece[k]).count(0)) {
            return true;
        }
        offset[k] = 0;
        piece[k] = (piece[k] + 1) % pieces.get(k).size();
        return piece[k] > 0;
    }
}
