package dev.tenon.data.fuzzy;

import java.math.BigInteger;
import java.util.Set;
import java.util.function.LongConsumer;

/** How far one word can stand for another. */
final class Spellings {
    private static final Set<String> LEGAL_FORMS = Set.of(
            "ab",
            "ag",
            "aps",
            "bv",
            "co",
            "company",
            "corp",
            "corporation",
            "gmbh",
            "inc",
            "incorporated",
            "kg",
            "limited",
            "llc",
            "llp",
            "lp",
            "ltd",
            "ltda",
            "nv",
            "oy",
            "plc",
            "pty",
            "sa",
            "sarl",
            "sas",
            "spa",
            "srl");

    private static final long BASE = 1_000_003;
    private static final long INVERSE_BASE =
            BigInteger.valueOf(BASE).modInverse(BigInteger.TWO.pow(Long.SIZE)).longValue();

    private Spellings() {}

    /** Such words are often left out or exchanged, so they count for little however rare they are. */
    static boolean isLegalForm(String word) {
        return word.length() <= 12 && LEGAL_FORMS.contains(word);
    }

    /** From 0 for unrelated words to 1 for equal ones. */
    static float likeness(String a, String b) {
        if (a.equals(b)) {
            return 1;
        }
        String shorter = a.length() <= b.length() ? a : b;
        String longer = a.length() <= b.length() ? b : a;
        if (Words.isNumber(a) || Words.isNumber(b)) {
            return 0;
        }
        int allowed = longer.length() < 4 ? 0 : longer.length() < 7 ? 1 : longer.length() < 11 ? 2 : 3;
        int edits = edits(shorter, longer, allowed);
        float typo = edits > allowed ? 0 : 1 - (float) edits / longer.length();
        return Math.max(typo, abbreviation(shorter, longer));
    }

    /** The start of a word, as {@code corp}, or its first letter and some of the others, as {@code mfg}. */
    private static float abbreviation(String shorter, String longer) {
        if (longer.startsWith(shorter)) {
            return shorter.length() == 1 ? 0.5f : 0.7f;
        }
        if (shorter.length() > 4 || shorter.charAt(0) != longer.charAt(0) || longer.length() < shorter.length() + 2) {
            return 0;
        }
        int at = 0;
        for (int letter = 1; letter < shorter.length() && at >= 0; letter++) {
            at = "aeiou".indexOf(shorter.charAt(letter)) >= 0 ? -1 : longer.indexOf(shorter.charAt(letter), at + 1);
        }
        return at >= 0 ? 0.7f : 0;
    }

    /**
     * The characters that must be added, dropped, replaced or swapped with a neighbour to turn one text into the other.
     * Any result above {@code most} only says that more are needed.
     */
    static int edits(String a, String b, int most) {
        return edits(a, 0, b, 0, most);
    }

    /**
     * The hashes of the text, and of the text without each of its characters in turn. Two texts that are one edit apart
     * have one of these in common.
     */
    static void deletions(String text, LongConsumer hashes) {
        long whole = hash(text);
        hashes.accept(whole);
        // The hash is a sum of powers. Moving the gap one place to the right changes a single term.
        long without = (whole - text.charAt(0)) * INVERSE_BASE;
        long power = 1;
        for (int gap = 1; gap <= text.length(); gap++, power *= BASE) {
            hashes.accept(without);
            without += gap < text.length() ? (text.charAt(gap - 1) - text.charAt(gap)) * power : 0;
        }
    }

    static long hash(String text) {
        long hash = 0;
        for (int at = text.length() - 1; at >= 0; at--) {
            hash = hash * BASE + text.charAt(at);
        }
        return hash;
    }

    private static int edits(String a, int inA, String b, int inB, int most) {
        int i = inA;
        int j = inB;
        if (Math.abs((a.length() - i) - (b.length() - j)) > most) {
            return most + 1;
        }
        while (i < a.length() && j < b.length() && a.charAt(i) == b.charAt(j)) {
            i++;
            j++;
        }
        if (i == a.length() || j == b.length()) {
            return (a.length() - i) + (b.length() - j);
        }
        if (most == 0) {
            return 1;
        }
        int rest = Math.min(
                edits(a, i + 1, b, j + 1, most - 1),
                Math.min(edits(a, i + 1, b, j, most - 1), edits(a, i, b, j + 1, most - 1)));
        boolean swapped = i + 1 < a.length()
                && j + 1 < b.length()
                && a.charAt(i) == b.charAt(j + 1)
                && a.charAt(i + 1) == b.charAt(j);
        return 1 + (swapped ? Math.min(rest, edits(a, i + 2, b, j + 2, most - 1)) : rest);
    }
}
