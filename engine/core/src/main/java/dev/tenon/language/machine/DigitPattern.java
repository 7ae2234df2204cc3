package dev.tenon.language.machine;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date pattern of fixed-width numbers, such as {@code dd.MM.yyyy HH:mm}, handled many times faster than by the JDK. */
final class DigitPattern {
    private static final String LETTERS = "yMdHmsS";
    private static final Pattern SIMPLE = Pattern.compile("(?:yyyy(?!y)|([MdHms])\\1(?!\\1)|SSS(?!S)|[-./: ,_]|'T')++");

    /** A letter for each digit. */
    private final String layout;

    private DigitPattern(String layout) {
        this.layout = layout;
    }

    static Optional<DigitPattern> of(String pattern) {
        return SIMPLE.matcher(pattern).matches()
                ? Optional.of(new DigitPattern(pattern.replace("'", "")))
                : Optional.empty();
    }

    /** Null if the year does not fit. */
    @Nullable
    String format(LocalDateTime date) {
        if (date.getYear() < 1 || date.getYear() > 9999) {
            return null;
        }
        int[] parts = {
            date.getYear(),
            date.getMonthValue(),
            date.getDayOfMonth(),
            date.getHour(),
            date.getMinute(),
            date.toLocalTime().getSecond(),
            date.get(ChronoField.MILLI_OF_SECOND)
        };
        char[] text = layout.toCharArray();
        int value = 0;
        for (int at = text.length - 1; at >= 0; at--) {
            int part = LETTERS.indexOf(text[at]);
            if (part >= 0) {
                value = at + 1 < text.length && layout.charAt(at + 1) == text[at] ? value / 10 : parts[part];
                text[at] = (char) ('0' + value % 10);
            }
        }
        return new String(text);
    }

    /** Null unless the text is exactly what this pattern writes for some date. */
    @Nullable
    LocalDateTime parse(String text) {
        if (text.length() != layout.length()) {
            return null;
        }
        int[] parts = {1970, 1, 1, 0, 0, 0, 0};
        for (int at = 0; at < text.length(); at++) {
            int part = LETTERS.indexOf(layout.charAt(at));
            char c = text.charAt(at);
            if (part < 0 ? c != layout.charAt(at) : c < '0' || c > '9') {
                return null;
            }
            if (part >= 0) {
                parts[part] = (at > 0 && layout.charAt(at - 1) == layout.charAt(at) ? 10 * parts[part] : 0) + c - '0';
            }
        }
        try {
            return parts[0] == 0
                    ? null
                    : LocalDateTime.of(
                            parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6] * 1_000_000);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
