package dev.tenon.data.fuzzy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The words of a lookup, each with a number and a count of the keys that have it. Once complete, threads may share it. */
final class Vocabulary {
    static final int UNKNOWN = -1;

    private static final int BYTES_PER_WORD = 112;
    private static final int SHORTEST_WITH_TYPOS = 4;
    private static final int MOST_NEAR_WORDS = 3;
    private static final int LONGEST_LIST = 64;

    private final Map<String, Integer> ids = new HashMap<>();
    private final List<String> words = new ArrayList<>();
    private int[] counts = new int[64];
    private @Nullable Postings byDeletion;

    int add(String word, Room room) {
        Integer id = ids.get(word);
        if (id == null) {
            room.claim(BYTES_PER_WORD + word.length());
            id = words.size();
            ids.put(word, id);
            words.add(word);
            counts = id < counts.length ? counts : Arrays.copyOf(counts, 2 * id);
        }
        return id;
    }

    void countUse(int id) {
        counts[id]++;
    }

    /** Call it after the last word. */
    void complete(Room room) {
        byDeletion = new Postings(
                words.size(),
                (id, feature) -> deletions(words.get(id), feature),
                4L * words.size(),
                LONGEST_LIST,
                room);
    }

    int id(String word) {
        return ids.getOrDefault(word, UNKNOWN);
    }

    String word(int id) {
        return words.get(id);
    }

    int count(int id) {
        return id == UNKNOWN ? 0 : counts[id];
    }

    /**
     * The commonest other words that this one may be a typo of. Two words that are a typo apart become equal when at most
     * one letter is taken from each.
     */
    List<Integer> near(String word) {
        Postings index = byDeletion;
        Set<Integer> found = new TreeSet<>();
        if (index != null) {
            deletions(
                    word,
                    feature -> index.forEach(feature, id -> {
                        if (Spellings.edits(word, words.get(id), 1) == 1) {
                            found.add(id);
                        }
                    }));
        }
        return found.stream()
                .sorted(Comparator.comparingInt(id -> -counts[id]))
                .limit(MOST_NEAR_WORDS)
                .toList();
    }

    private static void deletions(String word, LongConsumer feature) {
        if (word.length() >= SHORTEST_WITH_TYPOS && !Words.isNumber(word)) {
            Spellings.deletions(word, feature);
        } else if (word.length() == SHORTEST_WITH_TYPOS - 1) {
            feature.accept(Spellings.hash(word));
        }
    }
}
