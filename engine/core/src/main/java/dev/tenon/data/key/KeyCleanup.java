package dev.tenon.data.key;

import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.text.Spaces;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** A way to relax the comparison of text keys. The data stays as it is. */
public enum KeyCleanup {
    TRIM("trim"),
    IGNORE_CASE("ignoreCase"),
    LEADING_ZEROS("leadingZeros"),
    /** Only letters and digits count. */
    PUNCTUATION("punctuation"),
    /** Letters count without their accents, and all Unicode forms of a text count as one. */
    ACCENTS("accents");

    private final String setting;

    KeyCleanup(String setting) {
        this.setting = setting;
    }

    /** The name in graph files. */
    public String setting() {
        return setting;
    }

    public static Set<KeyCleanup> named(Collection<String> settings) {
        Set<KeyCleanup> named = EnumSet.allOf(KeyCleanup.class);
        named.removeIf(cleanup -> !settings.contains(cleanup.setting));
        return named;
    }

    /** The text as it is compared. */
    public static String apply(Set<KeyCleanup> cleanups, String text) {
        String clean = cleanups.contains(ACCENTS) ? Letters.withoutAccents(text) : text;
        clean = cleanups.contains(PUNCTUATION) ? Letters.withoutPunctuation(clean) : clean;
        clean = cleanups.contains(TRIM) ? Spaces.trim(clean) : clean;
        int zeros = 0;
        while (cleanups.contains(LEADING_ZEROS) && zeros < clean.length() - 1 && clean.charAt(zeros) == '0') {
            zeros++;
        }
        clean = clean.substring(zeros);
        return cleanups.contains(IGNORE_CASE) ? clean.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT) : clean;
    }

    static BytesColumn apply(Set<KeyCleanup> cleanups, BytesColumn column) {
        boolean trim = cleanups.contains(TRIM);
        boolean zeros = cleanups.contains(LEADING_ZEROS);
        boolean punctuation = cleanups.contains(PUNCTUATION);
        byte[] letters = new byte[punctuation ? column.longest() + Bytes.SLACK : 0];
        BytesColumnBuilder builder =
                new BytesColumnBuilder(column.size(), column.start(column.size()) - column.start(0));
        for (int row = 0; row < column.size(); row++) {
            byte[] bytes = column.bytes();
            int from = column.start(row);
            int to = column.end(row);
            if (column.isNull(row)) {
                builder.addNull();
            } else if (!isPrintableAscii(bytes, from, to)) {
                builder.add(apply(cleanups, column.text(row)));
            } else {
                if (punctuation) {
                    to = Letters.copyWithoutPunctuation(bytes, from, to, letters);
                    from = 0;
                    bytes = letters;
                }
                while (trim && from < to && bytes[from] == ' ') {
                    from++;
                }
                while (trim && from < to && bytes[to - 1] == ' ') {
                    to--;
                }
                while (zeros && from < to - 1 && bytes[from] == '0') {
                    from++;
                }
                builder.add(bytes, from, to);
            }
        }
        BytesColumn clean = builder.build();
        // Lower-cases the ASCII letters in place. Values with other characters were cleaned as strings above.
        byte[] own = clean.bytes();
        for (int at = cleanups.contains(IGNORE_CASE) ? clean.start(clean.size()) - 1 : -1; at >= 0; at--) {
            own[at] |= (byte) (own[at] >= 'A' && own[at] <= 'Z' ? 0x20 : 0);
        }
        return clean;
    }

    private static boolean isPrintableAscii(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] < ' ') {
                return false;
            }
        }
        return true;
    }
}
