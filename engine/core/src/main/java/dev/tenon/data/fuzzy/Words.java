package dev.tenon.data.fuzzy;

import dev.tenon.data.key.KeyCleanup;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Splits a text into the words that are compared: in lower case, without accents, and with numbers as words of their own. */
final class Words {
    /** What follows is ignored, which bounds the work on one pair. */
    static final int MOST_WORDS = 32;

    static final int LONGEST_WORD = 64;

    private static final Set<KeyCleanup> PLAIN = EnumSet.of(KeyCleanup.ACCENTS, KeyCleanup.IGNORE_CASE);
    private static final Pattern ROMAN = Pattern.compile("x{0,3}(?:ix|iv|v?i{0,3})");

    private Words() {}

    static List<String> of(String text) {
        String plain = isAscii(text) ? text.toLowerCase(Locale.ROOT) : KeyCleanup.apply(PLAIN, text);
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        for (int at = 0; at < plain.length() && words.size() < MOST_WORDS; at++) {
            char next = plain.charAt(at);
            boolean digit = Character.isDigit(next);
            if (digit || isLetter(next)) {
                if (!word.isEmpty() && digit != Character.isDigit(word.charAt(0))) {
                    end(word, words);
                }
                word.append(next);
            } else if (!joins(plain, at, word)) {
                end(word, words);
                if (next == '&') {
                    words.add("and");
                }
            }
        }
        end(word, words);
        return words;
    }

    static boolean isNumber(String word) {
        return Character.isDigit(word.charAt(0));
    }

    /** An apostrophe does not end a word, and neither does a dot between single letters, as in {@code S.p.A}. */
    private static boolean joins(String text, int at, StringBuilder word) {
        char mark = text.charAt(at);
        return mark == '\''
                || mark == '’'
                || (mark == '.' && !word.isEmpty() && isLoneLetter(text, at - 1) && isLoneLetter(text, at + 1));
    }

    private static boolean isLoneLetter(String text, int at) {
        return at < text.length()
                && isLetter(text.charAt(at))
                && (at == 0 || !isLetter(text.charAt(at - 1)))
                && (at + 1 == text.length() || !isLetter(text.charAt(at + 1)));
    }

    /** The vowel signs of Indic scripts are marks, and rare ideographs come as surrogates. */
    private static boolean isLetter(char character) {
        int type = Character.getType(character);
        return Character.isLetter(character)
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.NON_SPACING_MARK
                || type == Character.SURROGATE;
    }

    private static void end(StringBuilder word, List<String> words) {
        if (word.isEmpty()) {
            return;
        }
        int zeros = 0;
        while (zeros < word.length() - 1 && word.charAt(zeros) == '0') {
            zeros++;
        }
        String text = word.substring(zeros, Math.min(word.length(), zeros + LONGEST_WORD));
        word.setLength(0);
        // A single letter is more often an initial than a Roman numeral.
        boolean roman = text.length() > 1
                && "ivx".indexOf(text.charAt(0)) >= 0
                && ROMAN.matcher(text).matches();
        words.add(roman ? String.valueOf(roman(text)) : text);
    }

    private static int roman(String numeral) {
        int value = 0;
        for (int at = 0; at < numeral.length(); at++) {
            char digit = numeral.charAt(at);
            value += digit == 'x' ? 10 : digit == 'v' ? 5 : 1;
        }
        return value - (numeral.endsWith("iv") || numeral.endsWith("ix") ? 2 : 0);
    }

    private static boolean isAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) > 127) {
                return false;
            }
        }
        return true;
    }
}
