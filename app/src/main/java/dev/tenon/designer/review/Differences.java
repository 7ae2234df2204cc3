package dev.tenon.designer.review;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds what one text has and another lacks. The order of words, letter case and punctuation are no difference. */
final class Differences {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");

    /** Longer texts are cut for display. */
    private static final int LONGEST = 300;

    /** A word with less than this share of its letters in common with another is marked whole. */
    private static final double LEAST_IN_COMMON = 0.6;

    record Piece(String text, boolean differs) {}

    private Differences() {}

    /** The text, in pieces that are marked or not. */
    static List<Piece> of(String whole, String other) {
        String text = whole.length() > LONGEST ? whole.substring(0, LONGEST) + "…" : whole;
        List<String> own = words(text).stream().map(MatchResult::group).toList();
        List<String> others = words(other.substring(0, Math.min(LONGEST, other.length()))).stream()
                .map(MatchResult::group)
                .toList();
        List<String> unmatched = others.stream().filter(word -> !has(own, word)).toList();
        BitSet marked = new BitSet();
        for (MatchResult word : words(text)) {
            if (!has(others, word.group())) {
                BitSet common = unmatched.stream()
                        .map(partner -> lettersInCommon(word.group(), partner))
                        .max(Comparator.comparingInt(BitSet::cardinality))
                        .filter(found -> found.cardinality()
                                >= LEAST_IN_COMMON * word.group().length())
                        .orElse(new BitSet());
                marked.set(word.start(), word.end());
                common.stream().forEach(at -> marked.clear(word.start() + at));
            }
        }
        List<Piece> pieces = new ArrayList<>();
        for (int start = 0, end; start < text.length(); start = end) {
            end = marked.get(start) ? marked.nextClearBit(start) : marked.nextSetBit(start);
            end = end < 0 ? text.length() : end;
            pieces.add(new Piece(text.substring(start, end), marked.get(start)));
        }
        return pieces;
    }

    private static List<MatchResult> words(String text) {
        return WORD.matcher(text).results().toList();
    }

    private static boolean has(List<String> words, String word) {
        return words.stream().anyMatch(word::equalsIgnoreCase);
    }

    /** The places in the word of a longest sequence of letters that the other also has. */
    private static BitSet lettersInCommon(String word, String other) {
        int[][] longest = new int[word.length() + 1][other.length() + 1];
        for (int i = word.length() - 1; i >= 0; i--) {
            for (int j = other.length() - 1; j >= 0; j--) {
                longest[i][j] = word.regionMatches(true, i, other, j, 1)
                        ? longest[i + 1][j + 1] + 1
                        : Math.max(longest[i + 1][j], longest[i][j + 1]);
            }
        }
        BitSet common = new BitSet();
        for (int i = 0, j = 0; i < word.length() && j < other.length(); ) {
            if (word.regionMatches(true, i, other, j, 1)) {
                common.set(i++);
                j++;
            } else if (longest[i + 1][j] >= longest[i][j + 1]) {
                i++;
            } else {
                j++;
            }
        }
        return common;
    }
}
