package dev.tenon.builtin.files;

import dev.tenon.data.Question;
import dev.tenon.data.TenonException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Asks for {@code charset} when bytes cannot be in the one that is set. It never takes another by itself. */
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
     * Refuses what decodes without a fault and is yet no text: UTF-16 read as single bytes, of which every other one is
     * NUL, and the byte-order mark of UTF-8 read as three letters.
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
