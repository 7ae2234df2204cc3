package dev.tenon.builtin.join.merge;

import dev.tenon.builtin.join.match.BoundSearch;
import dev.tenon.builtin.join.match.JoinFlow;
import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.builtin.join.match.Matches;
import dev.tenon.component.OperatorContext;
import dev.tenon.data.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Searches the rows of one key that do not fit in memory. Each piece of them is read and indexed once for a whole run of
 * masters, and the few rows that it finds are copied to one batch, which stands in for the pieces.
 */
final class OverflowSearch {
    private final List<Matches> found = new ArrayList<>();
    private final int masters;
    private final int start;
    private int end;

    /** For each piece, its rows that were copied, in order. */
    private final List<int[]> copied = new ArrayList<>();

    private byte[] marks = {};
    private boolean fits = true;

    /**
     * Searches for the masters from {@code start} towards {@code end}, as far as about {@code mostPairs} candidates.
     *
     * @param pieces each with the range of rows that have the key
     */
    OverflowSearch(
            BoundSearch search, List<Matches> pieces, Batch master, int start, int end, OperatorContext context) {
        this.masters = master.size();
        this.start = start;
        this.end = end;
        long[] counts = new long[masters];
        for (int i = 0; fits && i < pieces.size(); i++) {
            context.checkCancelled();
            Matches whole = Matches.none(pieces.get(i).rows(), masters);
            Arrays.fill(whole.from(), pieces.get(i).from()[0]);
            Arrays.fill(whole.to(), pieces.get(i).to()[0]);
            BoundSearch.Narrowed narrowed = search.narrow(master, start, this.end, whole);
            found.add(narrowed.candidates());
            cut(narrowed, counts, JoinFlow.mostPairs(context));
        }
    }

    /** False if even the first master has too many candidates to copy. */
    boolean fits() {
        return fits;
    }

    /** Where the masters end that were searched for. */
    int end() {
        return end;
    }

    /** The candidates of the masters up to {@code upTo}, among copies of their rows. Call it once. */
    Matches copy(int upTo, Batch empty) {
        List<Batch> batches = new ArrayList<>(List.of(empty));
        int[] offsets = new int[found.size() + 1];
        for (Matches piece : found) {
            int[] rows = IntStream.range(start, upTo)
                    .flatMap(master -> rowsOf(piece, master))
                    .sorted()
                    .distinct()
                    .toArray();
            offsets[copied.size() + 1] = offsets[copied.size()] + rows.length;
            copied.add(rows);
            if (rows.length > 0) {
                batches.add(piece.rows().batch().gather(rows, rows.length));
            }
        }
        Batch all = Batch.concat(batches);
        marks = new byte[all.size()];
        forEachCopy((piece, row, copy) -> marks[copy] = piece[row]);
        int[] from = new int[masters];
        int[] to = new int[masters];
        IntStream.Builder order = IntStream.builder();
        for (int master = start, count = 0; master < upTo; master++) {
            from[master] = count;
            for (int i = 0; i < found.size(); i++) {
                Matches piece = found.get(i);
                for (int position = piece.from()[master]; position < piece.to()[master]; position++, count++) {
                    order.add(offsets[i] + Arrays.binarySearch(copied.get(i), piece.row(position)));
                }
            }
            to[master] = count;
        }
        return new Matches(
                new LookupRows(() -> all, marks), from, to, order.build().toArray());
    }

    /** Gives the pieces the marks that their copies have got. */
    void returnMarks() {
        forEachCopy((piece, row, copy) -> piece[row] = marks[copy]);
    }

    private interface CopyVisitor {
        void visit(byte[] marksOfPiece, int row, int copy);
    }

    private void forEachCopy(CopyVisitor visitor) {
        int copy = 0;
        for (int i = 0; i < found.size(); i++) {
            for (int row : copied.get(i)) {
                visitor.visit(found.get(i).rows().marks(), row, copy++);
            }
        }
    }

    /** Adds a piece's candidates to each master's count, and drops the masters beyond the limit. */
    private void cut(BoundSearch.Narrowed narrowed, long[] counts, long mostPairs) {
        long pairs = 0;
        for (end = start; end < narrowed.end(); end++) {
            counts[end] += narrowed.candidates().count(end);
            pairs += counts[end];
            if (pairs > mostPairs) {
                break;
            }
        }
        fits = end > start;
    }

    private static IntStream rowsOf(Matches piece, int master) {
        return IntStream.range(piece.from()[master], piece.to()[master]).map(piece::row);
    }
}
