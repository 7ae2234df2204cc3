package dev.tenon.data.fuzzy;

import java.util.Arrays;
import java.util.function.LongConsumer;

/** One key as it is compared: its words, with the rarity of each in the lookup. */
final class Name {
    final String[] words;

    /** In the lookup's {@link Vocabulary}. */
    final int[] ids;

    /** Which field of the key each word is in. */
    final byte[] fields;

    /** How many of the lookup's keys have each word. */
    final int[] counts;

    /** Only names of one block are compared. */
    final int block;

    Name(String[] words, int[] ids, byte[] fields, int[] counts, int block) {
        this.words = words;
        this.ids = ids;
        this.fields = fields;
        this.counts = counts;
        this.block = block;
    }

    int size() {
        return words.length;
    }

    /** A bit for each field that has a word. */
    long filledFields() {
        long filled = 0;
        for (byte field : fields) {
            filled |= 1L << field;
        }
        return filled;
    }

    /** A name of the lookup as it would be if the lookup lacked it. */
    Name asStranger() {
        return new Name(
                words,
                ids,
                fields,
                Arrays.stream(counts).map(count -> count - 1).toArray(),
                block);
    }

    /** Each run of this many characters, up to 4, of each word with a space on either side. */
    void grams(int length, LongConsumer gram) {
        for (String word : words) {
            grams(word, length, gram);
        }
    }

    static void grams(String word, int length, LongConsumer gram) {
        long mask = -1L >>> (Long.SIZE - 16 * length);
        long run = ' ';
        for (int at = 0; at <= word.length(); at++) {
            run = (run << 16 | (at < word.length() ? word.charAt(at) : ' ')) & mask;
            if (at >= length - 2 || at == word.length()) {
                gram.accept(run);
            }
        }
    }

    /** The first letters of the words, which a master may have as one word. */
    String initials() {
        StringBuilder initials = new StringBuilder();
        for (String word : words) {
            if (!Spellings.isLegalForm(word)) {
                initials.append(word.charAt(0));
            }
        }
        return initials.toString();
    }
}
