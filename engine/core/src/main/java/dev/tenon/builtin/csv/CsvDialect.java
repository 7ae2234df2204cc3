package dev.tenon.builtin.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.files.TableShape;
import dev.tenon.builtin.files.ValueSpelling;
import java.nio.charset.Charset;

/**
 * What a reader's settings say about its files.
 *
 * @param delimiter empty to take the one that the file shows
 * @param quote one character, {@code none}, or empty if the settings do not say
 */
record CsvDialect(Charset charset, String delimiter, String quote, TableShape shape, ValueSpelling spelling) {
    static final String NO_QUOTE = "none";

    boolean header() {
        return shape.header();
    }

    CsvSyntax syntax(String separator) {
        return new CsvSyntax(
                separator.getBytes(UTF_8),
                quote.equals(NO_QUOTE) ? CsvSyntax.NEVER : quote.isEmpty() ? (byte) '"' : (byte) quote.charAt(0),
                shape.commentPrefix().getBytes(UTF_8),
                delimiter.isEmpty() && separator.length() > 1 && separator.endsWith(" "));
    }
}
