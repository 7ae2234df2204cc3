package dev.tenon.builtin.files;

import dev.tenon.data.Question;
import dev.tenon.data.TenonException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The failures that ask the user to set {@code charset}, when a file's bytes cannot be in the present one. Tenon never
 * switches to another charset by itself.
 */
public final class Charsets {
    /** The commonest encodings, for the designer to offer with a preview of each. */
    public static final List<Question.Answer> ANSWERS = Stream.of(
                    "UTF-8", "windows-1252", "windows-1250", "windows-1251", "UTF-16", "UTF-16LE")
            .map(name -> Question.Answer.setting(name, FileAttributes.CHARSET.name(), name))
            .toList();

    /** How many characters at the start of a file {@link #requirePlausibleStart} needs. */
    public static final int START = 16;

    private Charsets() {}

    public static TenonException mismatch(String place, Charset charset) {
        return new Question(FileInput.notInCharset(charset), "", ANSWERS)
                .at(place)
                .failure();
    }

    /**
     * Refuses two wrong charsets that decode without an error: UTF-16 read as single bytes, which makes every other
     * character NUL, and UTF-8 read as Latin letters, which turns its byte-order mark into three of them.
     *
     * @param text the start of the file, after decoding
     */
    public static void requirePlausibleStart(Path file, Charset charset, String text) {
        String start = text.substring(0, Math.min(text.length(), START));
        if (start.matches("(?s).{0,2}(?:\0[^\0]\0|[^\0]\0[^\0]\0).*") || start.startsWith("\u00EF\u00BB\u00BF")) {
            throw mismatch(file + ", line 1", charset);
        }
    }
}
