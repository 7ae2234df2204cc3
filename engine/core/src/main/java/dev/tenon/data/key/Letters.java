package dev.tenon.data.key;

import java.text.Normalizer;

/** Takes accents and punctuation out of text. */
final class Letters {
    /** Letters with a stroke or without their dot, which Unicode does not take apart. */
    private static final String MARKED = "ØøŁłĐđĦħŦŧı";

    private static final String UNMARKED = "OoLlDdHhTti";

    private Letters() {}

    /** The text in Unicode's compatibility form, so that a ligature or a full-width letter equals the plain letters. */
    static String withoutAccents(String text) {
        String apart = Normalizer.normalize(text, Normalizer.Form.NFKD);
        StringBuilder plain = new StringBuilder(apart.length());
        for (int at = 0; at < apart.length(); at++) {
            char letter = apart.charAt(at);
            int marked = letter < 0x80 ? -1 : MARKED.indexOf(letter);
            if (!isAccent(letter)) {
                plain.append(marked < 0 ? letter : UNMARKED.charAt(marked));
            }
        }
        return plain.toString();
    }

    /** Keeps letters and digits, and the marks that are part of a letter. */
    static String withoutPunctuation(String text) {
        StringBuilder kept = new StringBuilder(text.length());
        text.codePoints().filter(Letters::counts).forEach(kept::appendCodePoint);
        return kept.toString();
    }

    /** As {@link #withoutPunctuation}, for ASCII. Returns how many bytes it has put at the start of {@code target}. */
    static int copyWithoutPunctuation(byte[] ascii, int from, int to, byte[] target) {
        int length = 0;
        for (int at = from; at < to; at++) {
            if (Character.isLetterOrDigit(ascii[at])) {
                target[length++] = ascii[at];
            }
        }
        return length;
    }

    /** Other marks, such as the vowel signs of Hindi and the voicing marks of Japanese, make a different word. */
    private static boolean isAccent(char mark) {
        return mark >= 0x0300 && mark <= 0x036F;
    }

    private static boolean counts(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.NON_SPACING_MARK,
                    Character.COMBINING_SPACING_MARK,
                    Character.LETTER_NUMBER,
                    Character.OTHER_NUMBER -> true;
            default -> Character.isLetterOrDigit(codePoint);
        };
    }
}
