package dev.tenon.data.fuzzy;

import java.util.Arrays;

/** Compares one master with its candidates, both word by word and by runs of three characters. One thread uses it. */
final class Comparison {
    /** The share of its weight that a word keeps when the other key's field is empty, or it is a legal form. */
    private static final float DISCOUNT = 0.3f;

    /** A word that the lookup has in its own right is less likely a typo of another. */
    private static final float KNOWN_WORD = 0.6f;

    private static final float RESPACED = 0.95f;
    private static final float ACRONYM = 0.7f;

    private final GramCounts grams;
    private final int keys;
    private final Name master;
    private final int masterSeen;
    private final long masterFields;
    private GramCounts.Vector masterGrams;
    private long masterGramsFor;

    /** @param stranger whether the master is one of the lookup's own keys, to be treated as if it were not */
    Comparison(GramCounts grams, int keys, Name master, boolean stranger) {
        this.grams = grams;
        this.keys = keys;
        this.master = master;
        this.masterSeen = stranger ? 1 : 0;
        this.masterFields = master.filledFields();
        this.masterGramsFor = masterFields;
        this.masterGrams = grams.vector(master, shares(master, masterFields), masterSeen);
    }

    Evidence with(Name other) {
        long otherFields = other.filledFields();
        float[] masterShares = shares(master, otherFields);
        float[] otherShares = shares(other, masterFields);
        if ((otherFields & masterFields) != masterGramsFor) {
            masterGramsFor = otherFields & masterFields;
            masterGrams = grams.vector(master, masterShares, masterSeen);
        }
        float cosine = masterGrams.cosine(grams.vector(other, otherShares, 0));
        Side mine = new Side(master, masterShares);
        Side theirs = new Side(other, otherShares);
        pairEqual(mine, theirs);
        pairJoined(mine, theirs);
        pairJoined(theirs, mine);
        pairSimilar(mine, theirs);
        float myCover = mine.cover();
        float theirCover = theirs.cover();
        float words = (float) Math.sqrt(myCover * theirCover);
        return new Evidence(
                (cosine + words) / 2,
                Math.min(mine.unpairedShare(), theirs.unpairedShare()),
                numbers(mine, theirs),
                myCover * mine.total(),
                theirs.byChance());
    }

    private static float[] shares(Name name, long fieldsOfOther) {
        float[] shares = new float[name.size()];
        for (int at = 0; at < shares.length; at++) {
            boolean slight = (fieldsOfOther >> name.fields[at] & 1) == 0 || Spellings.isLegalForm(name.words[at]);
            shares[at] = slight ? DISCOUNT : 1;
        }
        return shares;
    }

    private static void pairEqual(Side mine, Side theirs) {
        for (int i = 0; i < mine.size(); i++) {
            for (int j = 0; j < theirs.size() && mine.isFree(i); j++) {
                if (theirs.isFree(j) && mine.name.ids[i] == theirs.name.ids[j]) {
                    mine.credits[i] = 1;
                    theirs.credits[j] = 1;
                }
            }
        }
    }

    /** One word of the first side may be several neighbours of the second, written together or by their initials. */
    private static void pairJoined(Side one, Side several) {
        for (int i = 0; i < one.size(); i++) {
            String word = one.name.words[i];
            for (int first = 0; first + 1 < several.size() && one.isFree(i); first++) {
                if (several.isFree(first) && several.name.words[first].charAt(0) == word.charAt(0)) {
                    int joined = several.spelledOut(word, first);
                    int end = joined > 0 ? joined : Words.isNumber(word) ? 0 : several.abbreviated(word, first);
                    if (end > first + 1) {
                        one.credits[i] = joined > 0 ? RESPACED : ACRONYM;
                        Arrays.fill(several.credits, first, end, one.credits[i]);
                    }
                }
            }
        }
    }

    private static void pairSimilar(Side mine, Side theirs) {
        for (int i = 0; i < mine.size(); i++) {
            int best = -1;
            float most = 0;
            for (int j = 0; j < theirs.size() && mine.isFree(i); j++) {
                float likeness = theirs.isFree(j) ? Spellings.likeness(mine.name.words[i], theirs.name.words[j]) : 0;
                if (likeness > most) {
                    most = likeness;
                    best = j;
                }
            }
            if (best >= 0) {
                // A typo is always rare, so it takes the weight of the word that it stands for.
                mine.weights[i] = Math.min(mine.weights[i], theirs.weights[best]);
                mine.credits[i] = mine.name.counts[i] > 0 ? KNOWN_WORD * most : most;
                theirs.credits[best] = mine.credits[i];
            }
        }
    }

    /** The share of the fields in which each key has a number that the other lacks. */
    private float numbers(Side mine, Side theirs) {
        return (float) Long.bitCount(mine.fieldsWithFreeNumbers() & theirs.fieldsWithFreeNumbers())
                / Long.bitCount(masterFields);
    }

    /** The words of one key, and how well each has been found in the other. */
    private final class Side {
        final Name name;
        final float[] weights;
        final float[] credits;

        Side(Name name, float[] shares) {
            this.name = name;
            this.weights = new float[name.size()];
            this.credits = new float[name.size()];
            for (int at = 0; at < weights.length; at++) {
                weights[at] = shares[at] * Rarity.of(name.counts[at], keys);
            }
        }

        int size() {
            return weights.length;
        }

        boolean isFree(int at) {
            return credits[at] == 0;
        }

        float total() {
            float total = 0;
            for (float weight : weights) {
                total += weight;
            }
            return total;
        }

        float cover() {
            float found = 0;
            for (int at = 0; at < weights.length; at++) {
                found += weights[at] * credits[at];
            }
            return found / total();
        }

        float unpairedShare() {
            float free = 0;
            for (int at = 0; at < weights.length; at++) {
                free += isFree(at) ? weights[at] : 0;
            }
            return free / total();
        }

        /** Takes the words as independent, and leaves this key out of their counts. */
        float byChance() {
            float expected = keys;
            for (int at = 0; at < weights.length; at++) {
                expected *= isFree(at) ? 1 : Math.min(1, (name.counts[at] - 1f) / keys);
            }
            return expected;
        }

        long fieldsWithFreeNumbers() {
            long fields = 0;
            for (int at = 0; at < weights.length; at++) {
                fields |= isFree(at) && Words.isNumber(name.words[at]) ? 1L << name.fields[at] : 0;
            }
            return fields;
        }

        /** Where the free words end that, from {@code first} on, make up this word; 0 if they do not. */
        int spelledOut(String word, int first) {
            int at = first;
            int length = 0;
            for (; at < size() && isFree(at) && word.startsWith(name.words[at], length); at++) {
                length += name.words[at].length();
            }
            return length == word.length() ? at : 0;
        }

        /** The same for words whose first letters make it up. */
        int abbreviated(String word, int first) {
            int at = first;
            while (at < size()
                    && at - first < word.length()
                    && isFree(at)
                    && name.words[at].charAt(0) == word.charAt(at - first)) {
                at++;
            }
            return at - first == word.length() ? at : 0;
        }
    }
}
