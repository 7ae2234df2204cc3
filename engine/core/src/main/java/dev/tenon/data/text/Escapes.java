package dev.tenon.data.text;

/** The backslash escapes of settings such as delimiters. */
public final class Escapes {
    private static final String LETTERS = "nrtfb\\\"'";
    private static final String MEANINGS = "\n\r\t\f\b\\\"'";

    private Escapes() {}

    /** Replaces each known escape with its character; an unknown one stays as written. */
    public static String decode(String text) {
        StringBuilder decoded = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at) == '\\' && at + 1 < text.length() ? text.charAt(at + 1) : 0;
            if (LETTERS.indexOf(next) >= 0) {
                decoded.append(MEANINGS.charAt(LETTERS.indexOf(next)));
                at += 2;
            } else if (next == 'u'
                    && at + 6 <= text.length()
                    && text.substring(at + 2, at + 6).matches("\\p{XDigit}+")) {
                decoded.append((char) Integer.parseInt(text, at + 2, at + 6, 16));
                at += 6;
            } else {
                decoded.append(text.charAt(at++));
            }
        }
        return decoded.toString();
    }
}
