package dev.tenon.data.fuzzy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The keys of a lookup, indexed for a search by likeness. Rows whose keys have the same words share one <em>entry</em>.
 * Threads may share it, each with its own {@link Searcher}.
 */
public final class FuzzyLookup {
    /** The most fields in a key. */
    public static final int MOST_FIELDS = 32;

    /** The block of a row that can match nothing. */
    public static final int NO_BLOCK = -1;

    /** A candidate whose score is lower by 1 over this is e times less likely. */
    private static final double SHARPNESS = 12;

    private final LookupNames names;
    private final CandidateIndex index;
    private final GramCounts grams;
    private final int[] firstRows;

    /** The next row of the same entry, or -1. */
    private final int[] nextRows;

    /**
     * @param texts the fields of a row's key, with the empty text for null
     * @param blocks only rows and masters of one block are compared
     */
    public FuzzyLookup(int rows, IntFunction<List<String>> texts, IntUnaryOperator blocks, Room room) {
        room.claim(12L * rows);
        names = new LookupNames(rows, room);
        int[] entries = new int[rows];
        for (int row = 0; row < rows; row++) {
            room.checkCancelled();
            int block = blocks.applyAsInt(row);
            entries[row] = block == NO_BLOCK ? LookupNames.NONE : names.add(texts.apply(row), block);
        }
        firstRows = new int[names.size()];
        nextRows = new int[rows];
        Arrays.fill(firstRows, -1);
        for (int row = rows - 1; row >= 0; row--) {
            if (entries[row] != LookupNames.NONE) {
                nextRows[row] = firstRows[entries[row]];
                firstRows[entries[row]] = row;
            }
        }
        names.vocabulary.complete(room);
        grams = new GramCounts(names, room);
        index = new CandidateIndex(names, room);
    }

    public int entries() {
        return names.size();
    }

    /** In their order. */
    public IntStream rowsOf(int entry) {
        return IntStream.iterate(firstRows[entry], row -> row >= 0, row -> nextRows[row]);
    }

    /** One thread's way to search. */
    public final class Searcher {
        private final CandidateIndex.Search search = index.new Search();

        /** @param allowed whether an entry may be the master's partner */
        public Guess find(List<String> texts, int block, IntPredicate allowed) {
            Name master = names.name(texts, block);
            if (master.size() == 0 || block == NO_BLOCK) {
                return Guess.NOTHING;
            }
            int equal = names.equalTo(master);
            return equal != LookupNames.NONE && allowed.test(equal)
                    ? new Guess(List.of(new Guess.Candidate(equal, 1)), new float[0])
                    : guess(master, false, allowed);
        }

        /** What a search finds for a key of the lookup if the lookup lacks it: the look of a master without a partner. */
        public Guess findAsStranger(int entry) {
            return guess(names.name(entry).asStranger(), true, other -> other != entry);
        }

        private Guess guess(Name master, boolean stranger, IntPredicate allowed) {
            record Scored(int entry, Evidence evidence, float score) {}
            Comparison comparison = new Comparison(grams, names.size(), master, stranger);
            List<Scored> ranked = new ArrayList<>();
            for (int entry : search.candidates(master)) {
                if (allowed.test(entry)) {
                    Evidence evidence = comparison.with(names.name(entry));
                    ranked.add(new Scored(entry, evidence, evidence.score()));
                }
            }
            if (ranked.isEmpty()) {
                return Guess.NOTHING;
            }
            ranked.sort(
                    Comparator.<Scored>comparingDouble(scored -> -scored.score).thenComparingInt(Scored::entry));
            float best = Math.max(0, ranked.get(0).score);
            float second = ranked.size() > 1 ? Math.max(0, ranked.get(1).score) : 0;
            double[] odds = ranked.stream()
                    .mapToDouble(scored -> StrictMath.exp(SHARPNESS * (Math.max(0, scored.score) - best)))
                    .toArray();
            double total = Arrays.stream(odds).reduce(ranked.get(0).evidence.byChance(), Double::sum);
            return new Guess(
                    IntStream.range(0, Math.min(Guess.MOST_CANDIDATES, ranked.size()))
                            .mapToObj(rank -> new Guess.Candidate(ranked.get(rank).entry, (float) (odds[rank] / total)))
                            .toList(),
                    Calibration.clues(ranked.get(0).evidence, best, best - second));
        }
    }
}
