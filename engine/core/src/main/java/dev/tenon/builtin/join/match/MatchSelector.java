package dev.tenon.builtin.join.match;

import dev.tenon.component.OperatorContext;
import dev.tenon.component.transform.CodeRunner;
import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.data.TenonException;
import dev.tenon.language.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Narrows one lookup's candidates to its matches, by condition and {@code slaveDuplicates}, and marks what is used. */
final class MatchSelector {
    private final JoinSpec spec;
    private final int index;
    private final @Nullable CodeRunner condition;
    private final OperatorContext context;

    MatchSelector(JoinSpec spec, int index, OperatorContext context) {
        Program program = spec.lookup(index).condition();
        this.spec = spec;
        this.index = index;
        this.condition = program == null ? null : new CodeRunner(program, context);
        this.context = context;
    }

    /**
     * The matches of the masters from {@code start} up to {@code end}.
     *
     * @param meetCondition whether the candidates are known to meet the condition
     */
    Matches select(Batch master, int start, int end, Matches candidates, boolean meetCondition) {
        Matches matches = candidates;
        if (condition != null) {
            matches = meetCondition ? candidates : meeting(condition, master, start, end, candidates);
            for (int row = start; row < end; row++) {
                requireOne(master, row, matches.count(row));
                keepOne(matches, row);
            }
        }
        markUsed(master, start, end, matches);
        return matches;
    }

    /**
     * As the other {@code select}, for one master whose candidates lie in several pieces. Returns the pieces that have
     * matches, or a single empty piece if none has.
     */
    List<Matches> select(Batch master, List<Matches> candidates) {
        List<Matches> pieces = new ArrayList<>();
        for (Matches piece : candidates) {
            pieces.add(condition == null ? piece : meeting(condition, master, 0, 1, piece));
        }
        pieces.removeIf(piece -> piece.count(0) == 0);
        if (pieces.isEmpty()) {
            return List.of(Matches.none(candidates.get(0).rows(), 1));
        }
        requireOne(master, 0, pieces.stream().mapToLong(piece -> piece.count(0)).sum());
        if (spec.duplicates() != JoinSpec.Duplicates.ALL) {
            pieces.forEach(piece -> discard(piece, 0));
            pieces = List.of(pieces.get(spec.duplicates() == JoinSpec.Duplicates.FIRST ? 0 : pieces.size() - 1));
            keepOne(pieces.get(0), 0);
        }
        pieces.forEach(piece -> markUsed(master, 0, 1, piece));
        return pieces;
    }

    private Matches meeting(CodeRunner code, Batch master, int start, int end, Matches candidates) {
        int[] entries = IntStream.range(start, end)
                .filter(row -> candidates.count(row) > 0)
                .toArray();
        int[] from = new int[master.size()];
        int[] to = new int[master.size()];
        IntStream.Builder order = IntStream.builder();
        int kept = 0;
        for (MatchBlock pairs = new MatchBlock(master, entries, entries.length, alone(candidates, master.size()));
                pairs.hasNext(); ) {
            context.checkCancelled();
            Combinations some = pairs.next(context.batchRows());
            for (int pair : code.select(some)) {
                int row = some.row(0, pair);
                from[row] = from[row] == to[row] ? kept : from[row];
                to[row] = ++kept;
                order.add(some.row(index + 1, pair));
            }
        }
        return new Matches(candidates.rows(), from, to, order.build().toArray());
    }

    /** These candidates as the only matches. A lookup's condition sees every other lookup as a missing side. */
    private Matches[] alone(Matches candidates, int masters) {
        Matches[] matches = new Matches[spec.lookups().size()];
        Arrays.setAll(
                matches,
                k -> k == index
                        ? candidates
                        : Matches.none(LookupRows.of(Batch.ofNulls(spec.inputs().get(k + 1), 0)), masters));
        return matches;
    }

    private void requireOne(Batch master, int row, long count) {
        if (count > 1 && spec.expect() != JoinSpec.Expect.ANY) {
            throw new TenonException(spec.contract() + " is broken: the key "
                    + spec.lookup(index).masterKey().describe(master, row) + " has " + count + " matches on input "
                    + (index + 1));
        }
    }

    private void keepOne(Matches matches, int row) {
        if (matches.count(row) > 1 && spec.duplicates() != JoinSpec.Duplicates.ALL) {
            discard(matches, row);
            matches.from()[row] =
                    spec.duplicates() == JoinSpec.Duplicates.FIRST ? matches.from()[row] : matches.to()[row] - 1;
            matches.to()[row] = matches.from()[row] + 1;
        }
    }

    private static void discard(Matches matches, int row) {
        byte[] marks = matches.rows().marks();
        for (int position = matches.from()[row]; position < matches.to()[row]; position++) {
            if (marks[matches.row(position)] == LookupRows.UNUSED) {
                marks[matches.row(position)] = LookupRows.DISCARDED;
            }
        }
    }

    private void markUsed(Batch master, int start, int end, Matches matches) {
        byte[] marks = matches.rows().marks();
        boolean once = spec.expect() == JoinSpec.Expect.ONE_TO_ONE;
        for (int row = start; row < end; row++) {
            int from = matches.from()[row];
            int to = matches.to()[row];
            if (once && from < to && marks[matches.row(from)] == LookupRows.USED) {
                throw spec.repeatedMaster(spec.lookup(index).masterKey().describe(master, row));
            }
            // Without a condition, all rows of a key are marked together. If the first is marked, so are the rest.
            if (to - from > 1 && condition == null && marks[matches.row(from)] == LookupRows.USED) {
                continue;
            }
            for (int position = from; position < to; position++) {
                marks[matches.row(position)] = LookupRows.USED;
            }
        }
    }
}
