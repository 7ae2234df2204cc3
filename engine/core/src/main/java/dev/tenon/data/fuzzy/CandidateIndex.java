package dev.tenon.data.fuzzy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * Finds the few entries that are worth comparing with a name. Entries are listed under their words, under pairs of their
 * words, and under short runs of characters. A search reads the shortest of a name's lists and stops at a fixed amount of
 * work, so it takes about as long in a lookup of any size.
 */
final class CandidateIndex {
    private static final int CANDIDATES = 16;

    /** The items that one search reads, and so also the longest list that is of use. */
    private static final int WORK = 2000;

    /** Pairs are made of this many of a name's words, the rarest. */
    private static final int PAIRED_WORDS = 5;

    /** In a lookup with more entries, runs of three characters are too common to tell them apart. */
    private static final int MOST_FOR_SHORT_GRAMS = 30_000;

    private static final long WORD = 1L << 62;
    private static final long PAIR = 1L << 61;

    private final LookupNames names;
    private final int gramLength;
    private final Postings postings;

    CandidateIndex(LookupNames names, Room room) {
        this.names = names;
        this.gramLength = names.size() <= MOST_FOR_SHORT_GRAMS ? 3 : 4;
        this.postings = new Postings(
                names.size(),
                (entry, feature) -> features(names.name(entry), feature),
                8L * names.size(),
                WORK / 2,
                room);
    }

    private void features(Name name, LongConsumer receiver) {
        LongConsumer feature = own -> receiver.accept(Postings.combined(own, name.block));
        name.grams(gramLength, feature);
        for (String word : name.words) {
            feature.accept(word(word));
        }
        if (name.size() > 2) {
            feature.accept(word(name.initials()));
        }
        int[] rarest = rarest(name, PAIRED_WORDS);
        for (int first = 0; first < rarest.length; first++) {
            for (int second = first + 1; second < rarest.length; second++) {
                feature.accept(pair(name.ids[rarest[first]], name.ids[rarest[second]]));
            }
        }
    }

    /** The features that the name would have if its typos were mended, or its spaces were elsewhere. */
    private void guessedFeatures(Name name, LongConsumer receiver) {
        LongConsumer feature = own -> receiver.accept(Postings.combined(own, name.block));
        List<List<Integer>> readings = new ArrayList<>();
        for (int at : rarest(name, PAIRED_WORDS + 1)) {
            List<Integer> own = new ArrayList<>(names.vocabulary.near(name.words[at]));
            own.forEach(id -> feature.accept(word(names.vocabulary.word(id))));
            if (name.counts[at] > 0) {
                own.add(name.ids[at]);
            }
            readings.forEach(others -> others.forEach(other -> own.forEach(id -> feature.accept(pair(id, other)))));
            readings.add(own);
        }
        for (int at = 1; at < name.size(); at++) {
            feature.accept(word(name.words[at - 1] + name.words[at]));
        }
    }

    private static long word(String word) {
        return WORD | Integer.toUnsignedLong(word.hashCode()) | (long) word.length() << 32;
    }

    private static long pair(int one, int other) {
        return PAIR ^ Postings.combined(Math.min(one, other), Math.max(one, other));
    }

    /** The places of the rarest words. */
    private static int[] rarest(Name name, int most) {
        long[] byCount = new long[name.size()];
        Arrays.setAll(byCount, at -> (long) name.counts[at] << 32 | at);
        Arrays.sort(byCount);
        int[] places = new int[Math.min(most, byCount.length)];
        Arrays.setAll(places, rank -> (int) byCount[rank]);
        return places;
    }

    /** The memory that one thread searches in. */
    final class Search {
        private final int[] entries = new int[Integer.highestOneBit(WORK) * 4];
        private final float[] votes = new float[entries.length];
        private final int[] used = new int[WORK];
        private int usedCount;

        /** The best first. */
        int[] candidates(Name name) {
            LongStream.Builder lists = LongStream.builder();
            LongConsumer collect = feature -> {
                int slot = postings.slot(feature);
                lists.add((long) (postings.end(slot) - postings.start(slot)) << 32 | slot);
            };
            features(name, collect);
            guessedFeatures(name, collect);
            long[] shortestFirst = lists.build().toArray();
            Arrays.sort(shortestFirst);
            int work = 0;
            for (int list = 0; list < shortestFirst.length; list++) {
                int length = (int) (shortestFirst[list] >> 32);
                if (length > 0 && (list == 0 || shortestFirst[list] != shortestFirst[list - 1])) {
                    work += length;
                    if (work > WORK) {
                        break;
                    }
                    vote((int) shortestFirst[list], Rarity.of(length, names.size()));
                }
            }
            return takeBest(name);
        }

        private void vote(int list, float weight) {
            for (int at = postings.start(list); at < postings.end(list); at++) {
                int entry = postings.item(at);
                int slot = ((entry * 0x9E3779B9) >>> 16) & (entries.length - 1);
                while (votes[slot] > 0 && entries[slot] != entry) {
                    slot = (slot + 1) & (entries.length - 1);
                }
                if (votes[slot] == 0) {
                    entries[slot] = entry;
                    used[usedCount++] = slot;
                }
                votes[slot] += weight;
            }
        }

        /** A long entry shares features with many names by chance, so its votes count for less. */
        private int[] takeBest(Name name) {
            int[] best = new int[CANDIDATES];
            float[] scores = new float[CANDIDATES];
            int count = 0;
            for (int i = 0; i < usedCount; i++) {
                int entry = entries[used[i]];
                float score = votes[used[i]];
                votes[used[i]] = 0;
                if (score <= scores[CANDIDATES - 1] || names.block(entry) != name.block) {
                    continue;
                }
                score *= 2f * name.size() / (name.size() + Math.max(name.size(), names.wordCount(entry)));
                if (score > scores[CANDIDATES - 1]) {
                    count = Math.min(CANDIDATES, count + 1);
                    int at = count - 1;
                    for (; at > 0 && scores[at - 1] < score; at--) {
                        scores[at] = scores[at - 1];
                        best[at] = best[at - 1];
                    }
                    scores[at] = score;
                    best[at] = entry;
                }
            }
            usedCount = 0;
            return Arrays.copyOf(best, count);
        }
    }
}
