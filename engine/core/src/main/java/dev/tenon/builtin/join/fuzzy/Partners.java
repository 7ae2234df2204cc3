package dev.tenon.builtin.join.fuzzy;

import dev.tenon.component.Review;
import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.fuzzy.Calibration;
import dev.tenon.data.fuzzy.FuzzyLookup;
import dev.tenon.data.fuzzy.Guess;
import dev.tenon.data.fuzzy.Room;
import dev.tenon.data.key.KeyTable;
import dev.tenon.data.key.Keys;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The indexed lookup together with the user's decisions: finds the partners that a master may have. Thread-safe. */
final class Partners {
    /** More rows than this with the same words are not told apart. */
    private static final int MOST_TWINS = 1000;

    /**
     * A lookup row that may be a master's partner.
     *
     * @param confidence in thousandths
     * @param twins the rows, itself included, that fit equally well because their keys have the same words. The
     *     confidence is that it is one of them
     */
    record Partner(int row, int confidence, int twins) {
        /** That it is this very row. */
        int ownConfidence() {
            return confidence / twins;
        }
    }

    final Batch rows;

    private final FuzzySpec spec;
    private final Decisions decisions;
    private final KeyTable blocks;
    private final FuzzyLookup index;
    private final Map<List<String>, Integer> acceptedRows = new HashMap<>();

    Partners(FuzzySpec spec, Batch rows, Decisions decisions, Room room) {
        this.spec = spec;
        this.rows = rows;
        this.decisions = decisions;
        KeyTexts key = spec.lookup();
        room.claim(24L * rows.size());
        Keys blockKeys = key.block().encode(rows);
        blocks = KeyTable.like(blockKeys, false);
        int[] blockOfRow = blocks.add(blockKeys);
        index = new FuzzyLookup(rows.size(), row -> key.similarPart(key.of(rows, row)), row -> blockOfRow[row], room);
        Set<List<String>> wanted = decisions.acceptedPartners().collect(Collectors.toSet());
        for (int row = 0; row < rows.size() && !wanted.isEmpty(); row++) {
            List<String> own = key.of(rows, row);
            if (wanted.remove(own)) {
                acceptedRows.put(own, row);
            }
        }
    }

    /** The masters with a {@link Guess} for each as a last field. */
    Batch withGuesses(Batch masters, Runnable checkCancelled) {
        FuzzyLookup.Searcher searcher = index.new Searcher();
        int[] blockOfRow = blocks.find(spec.master().block().encode(masters));
        BytesColumnBuilder guesses = new BytesColumnBuilder(masters.size(), 56 * masters.size());
        Map<List<String>, byte[]> known = new HashMap<>();
        for (int next = 0; next < masters.size(); next++) {
            int row = next;
            checkCancelled.run();
            guesses.add(known.computeIfAbsent(spec.master().of(masters, row), key -> {
                IntPredicate allowed = decisions.about(key).isEmpty()
                        ? entry -> true
                        : entry -> unrejected(key, entry).findAny().isPresent();
                return searcher.find(spec.master().similarPart(key), blockOfRow[row], allowed)
                        .toBytes();
            }));
        }
        return masters.with(guesses.build());
    }

    static Guess guessOf(Batch withGuesses, int row) {
        BytesColumn guesses = (BytesColumn) withGuesses.column(withGuesses.width() - 1);
        return Guess.of(ByteBuffer.wrap(guesses.bytes(), guesses.start(row), guesses.end(row) - guesses.start(row)));
    }

    /** The clues of one part of this many {@linkplain Calibration strangers}, spread evenly over the lookup. */
    List<float[]> strangers(int most, int part, int parts) {
        FuzzyLookup.Searcher searcher = index.new Searcher();
        int count = Math.min(most, index.entries());
        return IntStream.range(count * part / parts, count * (part + 1) / parts)
                .mapToObj(number -> searcher.findAsStranger((int) ((long) number * index.entries() / count)))
                .filter(guess -> !guess.candidates().isEmpty())
                .map(Guess::clues)
                .toList();
    }

    boolean hasAccepted(List<String> master) {
        return !decisions.isEmpty() && decisions.accepted(master).isPresent();
    }

    /** The row that the user has accepted, or -1 if none or if the lookup no longer has it. */
    int acceptedRow(List<String> master) {
        return decisions.accepted(master).map(acceptedRows::get).orElse(-1);
    }

    /** The best first. */
    List<Partner> of(List<String> master, Guess guess, Calibration calibration, int most) {
        List<Partner> partners = new ArrayList<>();
        for (int rank = 0; rank < Math.min(most, guess.candidates().size()); rank++) {
            int[] twins =
                    unrejected(master, guess.candidates().get(rank).entry()).toArray();
            if (twins.length > 1) {
                // Keys with the same words can still differ in case or punctuation, and an exact copy wins.
                int[] copies = IntStream.of(twins)
                        .filter(row -> spec.lookup().of(rows, row).equals(master))
                        .toArray();
                twins = copies.length > 0 ? copies : twins;
            }
            int confidence = (int) (calibration.confidence(guess, rank) * FuzzySpec.CERTAIN);
            partners.add(new Partner(twins[0], confidence, twins.length));
        }
        return partners;
    }

    private IntStream unrejected(List<String> master, int entry) {
        Map<List<String>, Review.Decision> decided = decisions.about(master);
        return index.rowsOf(entry)
                .limit(MOST_TWINS)
                .filter(row -> decided.isEmpty() || decided.get(spec.lookup().of(rows, row)) != Review.Decision.REJECT);
    }
}
