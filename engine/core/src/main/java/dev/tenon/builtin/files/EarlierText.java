package dev.tenon.builtin.files;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Failures;
import dev.tenon.data.FileIdentity;
import dev.tenon.data.FileVersion;
import dev.tenon.data.TenonException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a writer must know of the text that it appends to. Finding it out reads the whole file once. */
public final class EarlierText {
    /** Enough for the header of the widest table. */
    private static final int START_CHARS = 1 << 20;

    private static final int END_CHARS = 64;
    private static final int BUFFER = 1 << 13;
    private static final char MARK = '\uFEFF';

    /** UTF-32LE comes first, since its mark starts with that of UTF-16LE. */
    private static final List<String> MARKED_CHARSETS =
            List.of("UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE", "UTF-8");

    private final @Nullable FileVersion version;
    private final StringBuilder start = new StringBuilder();
    private final StringBuilder end = new StringBuilder();
    private Charset charset;
    private byte[] mark = {};
    private boolean blank = true;
    private boolean inOtherCharset;

    private EarlierText(@Nullable FileVersion version, Charset charset) {
        this.version = version;
        this.charset = charset;
    }

    /** Reads the target's present text. The result is empty unless the target is a regular file that is appended to. */
    public static EarlierText of(FileOutput.Target target) {
        return of(target, target.charset(), false);
    }

    /** @param holdsBytes whether records have byte fields, which are in no charset */
    public static EarlierText of(FileOutput.Target target, Charset charset, boolean holdsBytes) {
        boolean appends = target.append() && !FileIdentity.isStream(target.file());
        EarlierText earlier = new EarlierText(appends ? FileVersion.of(target.file()) : null, charset);
        try {
            if (earlier.hasBytes()) {
                earlier.readMark();
                earlier.scan();
                earlier.inOtherCharset &= !holdsBytes;
                if (!holdsBytes
                        && earlier.start
                                .substring(0, Math.min(2, earlier.start.length()))
                                .contains("\0")) {
                    throw earlier.otherCharset();
                }
            }
        } catch (IOException e) {
            throw Failures.reading(target.file(), e);
        }
        return earlier;
    }

    /** Whether there is no text yet, so that a header is due. */
    public boolean isBlank() {
        return blank;
    }

    /** The text's start, without a byte-order mark. */
    public String start() {
        return start.toString();
    }

    /**
     * The text to write before the first new record, because the file's last record has no delimiter or only part of
     * one.
     *
     * @param delimiters those that may end a record, the first being the one to write
     */
    public String missingEnd(List<String> delimiters) {
        String text = end.toString();
        if (text.isEmpty() || delimiters.isEmpty() || delimiters.stream().anyMatch(text::endsWith)) {
            return "";
        }
        String delimiter = delimiters.get(0);
        if (endsLine(text) && (endsLine(delimiter) || text.stripTrailing().endsWith(delimiter))) {
            return "";
        }
        int present = delimiter.length() - 1;
        while (!text.endsWith(delimiter.substring(0, present))) {
            present--;
        }
        return delimiter.substring(present);
    }

    /** The whole text, without a byte-order mark. */
    public Reader open() throws IOException {
        return open(CodingErrorAction.REPORT);
    }

    /** A failure that names the file. */
    public TenonException refusal(String reason) {
        return new TenonException("cannot append to " + file() + ": " + reason);
    }

    /** For text that is not in the writer's charset. */
    public TenonException otherCharset() {
        return refusal("its text is not in " + charset + "; set charset to the file's encoding");
    }

    /** Null unless the file is appended to. */
    @Nullable
    FileVersion version() {
        return version;
    }

    boolean hasBytes() {
        return version != null && version.size() > 0;
    }

    /** Whether there is no text, and no byte-order mark either. */
    boolean isEmpty() {
        return mark.length == 0 && start.isEmpty();
    }

    byte[] mark() {
        return mark.clone();
    }

    /** The charset in which the text goes on: with the file's byte order, and without another mark. */
    Charset charset() {
        return charset;
    }

    /**
     * Whether the earlier text is not valid in the writer's charset. Only ASCII may then be added, since anything else
     * would mix two charsets.
     */
    boolean isInOtherCharset() {
        return inOtherCharset;
    }

    private Path file() {
        return requireNonNull(version).file();
    }

    private static boolean endsLine(String text) {
        return text.endsWith("\n") || text.endsWith("\r");
    }

    private void readMark() throws IOException {
        byte[] first;
        try (InputStream in = FileInput.openBytes(file())) {
            first = in.readNBytes(4);
        }
        String name = charset.name().replaceAll("(?i)^x-|-BOM$", "");
        boolean wide = name.matches("UTF-(16|32).*");
        for (String candidate : MARKED_CHARSETS) {
            byte[] bytes = String.valueOf(MARK).getBytes(Charset.forName(candidate));
            if (Arrays.equals(Arrays.copyOf(first, Math.min(first.length, bytes.length)), bytes)) {
                mark = bytes;
                inOtherCharset = !candidate.startsWith(name);
                if (inOtherCharset && (wide || !candidate.equals("UTF-8"))) {
                    throw refusal("its byte-order mark says " + candidate + ", not " + charset
                            + "; set charset to the file's encoding");
                }
                charset = inOtherCharset ? charset : Charset.forName(candidate);
                return;
            }
        }
        if (wide && first.length > 0) {
            charset = Charset.forName(name.endsWith("E") ? name : name + "BE");
        }
    }

    private void scan() throws IOException {
        try {
            scan(CodingErrorAction.REPORT);
        } catch (CharacterCodingException e) {
            inOtherCharset = true;
            scan(CodingErrorAction.REPLACE);
        }
        // Nearly any bytes decode as UTF-16, so a file in a single-byte charset gives no error. It shows by decoding to
        // no ASCII character at all, not even a line end.
        boolean wide = "a".getBytes(charset).length > 1;
        if (wide
                && (inOtherCharset
                        || (mark.length == 0
                                && !start.isEmpty()
                                && start.chars().allMatch(c -> c > Byte.MAX_VALUE)))) {
            throw otherCharset();
        }
    }

    private void scan(CodingErrorAction onFault) throws IOException {
        start.setLength(0);
        end.setLength(0);
        char[] chars = new char[BUFFER];
        try (Reader text = open(onFault)) {
            for (int count = text.read(chars); count >= 0; count = text.read(chars)) {
                start.append(chars, 0, Math.min(count, START_CHARS - start.length()));
                end.append(chars, Math.max(0, count - END_CHARS), Math.min(count, END_CHARS));
                end.delete(0, Math.max(0, end.length() - END_CHARS));
                blank = blank && new String(chars, 0, count).isBlank();
            }
        }
    }

    private Reader open(CodingErrorAction onFault) throws IOException {
        InputStream in = FileInput.openBytes(file());
        try {
            in.skipNBytes(mark.length);
        } catch (IOException e) {
            in.close();
            throw e;
        }
        return new InputStreamReader(
                in, charset.newDecoder().onMalformedInput(onFault).onUnmappableCharacter(onFault));
    }
}
