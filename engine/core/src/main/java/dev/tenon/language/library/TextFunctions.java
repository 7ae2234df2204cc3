package dev.tenon.language.library;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.language.machine.Machine;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The functions on text. Positions count UTF-16 units, as in Java and JavaScript. */
public final class TextFunctions {
    private TextFunctions() {}

    public static String charAt(String text, int position) {
        return String.valueOf(text.charAt(inside(text, position)));
    }

    public static int codePointAt(String text, int position) {
        return text.codePointAt(inside(text, position));
    }

    public static int codePointLength(int code) {
        return Character.charCount(code);
    }

    public static String codePointToChar(int code) {
        return Character.toString(code);
    }

    public static boolean isValidCodePoint(@Nullable Integer code) {
        return code != null && Character.isValidCodePoint(code);
    }

    public static String concat(Machine machine, List<String> texts) {
        return join(machine, "", texts);
    }

    public static boolean contains(@Nullable String text, String part) {
        return text != null && text.contains(part);
    }

    public static boolean startsWith(@Nullable String text, String part) {
        return text != null && text.startsWith(part);
    }

    public static boolean endsWith(@Nullable String text, String part) {
        return text != null && text.endsWith(part);
    }

    public static int countChar(@Nullable String text, String character) {
        int wanted = codePointAt(character, 0);
        return text == null
                ? 0
                : (int) text.codePoints().filter(code -> code == wanted).count();
    }

    public static List<String> cut(String text, List<Integer> pairs) {
        if (pairs.size() % 2 != 0) {
            throw new TenonException("cut needs a length for each position");
        }
        List<String> pieces = new ArrayList<>();
        for (int i = 0; i < pairs.size(); i += 2) {
            pieces.add(substring(text, pairs.get(i), pairs.get(i + 1)));
        }
        return pieces;
    }

    public static String getAlphanumericChars(String text, boolean letters, boolean digits) {
        return letters || digits
                ? keep(text, code -> (letters && Character.isLetter(code)) || (digits && Character.isDigit(code)))
                : text;
    }

    public static int indexOf(@Nullable String text, String part, int from) {
        return text == null ? -1 : text.indexOf(part, from);
    }

    public static int lastIndexOf(@Nullable String text, String part, int from) {
        return text == null ? -1 : text.lastIndexOf(part, from);
    }

    public static boolean isAscii(@Nullable String text) {
        return text == null || text.chars().allMatch(code -> code < 128);
    }

    public static boolean isBlank(@Nullable String text) {
        return text == null || text.isBlank();
    }

    public static boolean isEmpty(@Nullable String text) {
        return text == null || text.isEmpty();
    }

    public static boolean isUnicodeNormalized(@Nullable String text, String form) {
        return text == null || unicodeNormalize(text, form).equals(text);
    }

    public static String unicodeNormalize(String text, String form) {
        if (!List.of("NFC", "NFD", "NFKC", "NFKD").contains(form.toUpperCase(Locale.ROOT))) {
            throw new TenonException(Values.quoted(form) + " is not one of NFC, NFD, NFKC and NFKD");
        }
        return Normalizer.normalize(text, Normalizer.Form.valueOf(form.toUpperCase(Locale.ROOT)));
    }

    public static String join(Machine machine, @Nullable String separator, List<?> list) {
        StringJoiner text = new StringJoiner(requireNonNullElse(separator, ""));
        list.forEach(element -> text.add(machine.countedValue(element)));
        return text.toString();
    }

    public static String join(Machine machine, @Nullable String separator, Map<?, ?> map) {
        return join(
                machine,
                separator,
                map.entrySet().stream()
                        .map(entry ->
                                machine.countedValue(entry.getKey()) + "=" + machine.countedValue(entry.getValue()))
                        .toList());
    }

    public static String left(String text, int count, boolean pad) {
        String start = substring(text, 0, count);
        return pad ? rpad(start, count, " ") : start;
    }

    public static String right(String text, int count, boolean pad) {
        String end = substring(text, Math.max(0, text.length() - count), count);
        return pad ? lpad(end, count, " ") : end;
    }

    public static int length(@Nullable String text) {
        return text == null ? 0 : text.length();
    }

    public static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    public static String upperCase(String text) {
        return text.toUpperCase(Locale.ROOT);
    }

    public static String lpad(String text, int length, String filler) {
        return filling(text, length, filler).concat(text);
    }

    public static String rpad(String text, int length, String filler) {
        return text.concat(filling(text, length, filler));
    }

    public static String removeBlankSpace(String text) {
        return keep(text, code -> !Character.isWhitespace(code));
    }

    public static String removeDiacritic(String text) {
        return keep(
                Normalizer.normalize(text, Normalizer.Form.NFD),
                code -> Character.getType(code) != Character.NON_SPACING_MARK);
    }

    public static String removeNonAscii(String text) {
        return keep(text, code -> code < 128);
    }

    public static String removeNonPrintable(String text) {
        return keep(text, code -> !Character.isISOControl(code) && Character.getType(code) != Character.FORMAT);
    }

    public static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    public static String substring(String text, int from, int length) {
        if (from < 0 || length < 0) {
            throw new TenonException(
                    "a position or a length in a text cannot be negative, but is " + Math.min(from, length));
        }
        int start = Math.min(from, text.length());
        return text.substring(start, start + Math.min(length, text.length() - start));
    }

    public static String translate(String text, String from, String to) {
        StringBuilder result = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            int partner = from.indexOf(text.charAt(i));
            if (partner < to.length()) {
                result.append(partner < 0 ? text.charAt(i) : to.charAt(partner));
            }
        }
        return result.toString();
    }

    public static String trim(String text) {
        return text.trim();
    }

    private static String filling(String text, int length, String filler) {
        if (length <= text.length() || filler.isEmpty()) {
            return "";
        }
        int missing = length - text.length();
        return filler.repeat((missing - 1) / filler.length() + 1).substring(0, missing);
    }

    private static String keep(String text, IntPredicate wanted) {
        StringBuilder kept = new StringBuilder(text.length());
        text.codePoints().filter(wanted).forEach(kept::appendCodePoint);
        return kept.toString();
    }

    private static int inside(String text, int position) {
        if (position < 0 || position >= text.length()) {
            throw new TenonException(Values.quoted(text) + " has no position " + position);
        }
        return position;
    }
}
