package dev.tenon.designer.ui;

import dev.tenon.data.Counts;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers and values as the window shows them.  */
public final class Figures {
    private static final Pattern STRAY = Pattern.compile("^\\h+|\\h+$| {2,}|[\\h&&[^ ]]|[\\u200B\\uFEFF]");

    private Figures() {}

    /** The text with its line breaks, and spaces other than single ones between words, drawn as marks. */
    public static String visible(String text) {
        return text.isEmpty()
                ? "\"\""
                : STRAY.matcher(text)
                        .replaceAll(spaces -> "␣".repeat(spaces.group().length()))
                        .replaceAll("\\R", "↵");
    }

    public static String count(long number) {
        return Counts.of(number);
    }

    public static String count(long number, String noun) {
        return Counts.of(number, noun);
    }

    public static String rate(double rowsPerSecond) {
        return rowsPerSecond >= 1e6
                ? String.format(Locale.ROOT, "%.1fM/s", rowsPerSecond / 1e6)
                : rowsPerSecond >= 1e3
                        ? String.format(Locale.ROOT, "%.0fk/s", rowsPerSecond / 1e3)
                        : String.format(Locale.ROOT, "%.0f/s", rowsPerSecond);
    }

    /** Rounded down, so that only a full match reads as 100%. */
    public static String percent(long part, long whole) {
        long tenths = whole == 0 ? 0 : part * 1000 / whole;
        return tenths / 10 + (tenths % 10 == 0 ? "" : "." + tenths % 10) + "%";
    }

    public static String time(Duration elapsed) {
        return elapsed.toMillis() < 1000
                ? elapsed.toMillis() + " ms"
                : String.format(Locale.ROOT, "%.1f s", elapsed.toMillis() / 1000.0);
    }
}
