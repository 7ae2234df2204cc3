package dev.tenon.data.fuzzy;

import java.util.List;
import java.util.function.IntConsumer;

/**
 * Finds which of some texts are one typo away from others that pass by. A typo is a letter that is added, dropped,
 * replaced or swapped with its neighbour. Texts whose digits differ, such as two order numbers, are not typos.
 */
public final class TypoSearch {
    /** In shorter texts, one letter makes another word or code. */
    private static final int SHORTEST = 5;

    private static final int LONGEST = 200;
    private static final int LONGEST_LIST = 32;

    private final List<String> texts;
    private final Postings byDeletion;

    public TypoSearch(List<String> texts) {
        this.texts = texts;
        this.byDeletion = new Postings(
                texts.size(),
                (item, feature) -> {
                    if (isSuitable(texts.get(item))) {
                        Spellings.deletions(texts.get(item), feature);
                    }
                },
                32L * texts.size(),
                LONGEST_LIST,
                Room.UNLIMITED);
    }

    /** The receiver gets the place of each such text, perhaps several times. */
    public void typosOf(String other, IntConsumer receiver) {
        if (isSuitable(other)) {
            Spellings.deletions(
                    other,
                    feature -> byDeletion.forEach(feature, item -> {
                        String text = texts.get(item);
                        if (Spellings.edits(text, other, 1) == 1 && digits(text).equals(digits(other))) {
                            receiver.accept(item);
                        }
                    }));
        }
    }

    /** Whether a typo in this text could be told from another text. */
    public static boolean isSuitable(String text) {
        int letters = 0;
        for (int at = 0; at < text.length() && letters < SHORTEST; at++) {
            letters += Character.isLetter(text.charAt(at)) ? 1 : 0;
        }
        return letters == SHORTEST && text.length() <= LONGEST;
    }

    private static String digits(String text) {
        return text.replaceAll("\\D", "");
    }
}
