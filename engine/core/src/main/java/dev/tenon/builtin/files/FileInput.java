package dev.tenon.builtin.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.component.Step;
import dev.tenon.data.Bytes;
import dev.tenon.data.FileVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Opens files for reading as UTF-8, whatever they are stored as. */
public final class FileInput {
    private static final int BUFFER = 1 << 16;
    private static final int FOLLOW_MILLIS = 50;

    private FileInput() {}

    public static boolean isCompressed(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /**
     * The file's text as UTF-8 bytes. A file that is already in UTF-8 is passed through, and the caller must check that
     * its bytes are valid. A read fails if the file is cut or rewritten meanwhile. Readers that do not open their file
     * here get the same check from {@link FileVersion}.
     */
    public static InputStream open(Path file, Charset charset) throws IOException {
        InputStream plain = openBytes(file);
        return charset.equals(UTF_8) ? plain : new Transcoder(new InputStreamReader(plain, charset.newDecoder()));
    }

    /** The file's bytes, unpacked if it is compressed. */
    static InputStream openBytes(Path file) throws IOException {
        InputStream in = Files.isRegularFile(file) ? new WatchedInput(file) : Files.newInputStream(file);
        try {
            return isCompressed(file) ? new GzipInput(in) : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** The first byte of the range that is not valid UTF-8, or -1. */
    public static int firstInvalid(byte[] bytes, int from, int to) {
        if (isAscii(bytes, from, to)) {
            return -1;
        }
        ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
        return UTF_8.newDecoder()
                        .decode(in, CharBuffer.allocate(to - from), true)
                        .isError()
                ? in.position()
                : -1;
    }

    /** ASCII has no high bits, so an OR over all bytes, eight at a time, tells. */
    public static boolean isAscii(byte[] bytes, int from, int to) {
        long bits = 0;
        int at = from;
        for (; at + 8 <= to; at += 8) {
            bits |= Bytes.word(bytes, at);
        }
        for (; at < to; at++) {
            bits |= bytes[at];
        }
        return (bits & 0x8080808080808080L) == 0;
    }

    /** What follows the place in a message about bytes that do not decode. */
    public static String notInCharset(Charset charset) {
        return "the bytes are not valid " + charset
                + "; set charset to the file's encoding, such as windows-1252 or UTF-16";
    }

    /** The step of a reader that has reached the end of a file that it follows. */
    public static Step awaitGrowth() {
        return Step.awaits(
                new CompletableFuture<Boolean>().completeOnTimeout(true, FOLLOW_MILLIS, TimeUnit.MILLISECONDS));
    }

    /** The characters of a reader as UTF-8. */
    private static final class Transcoder extends BlockInput {
        private final Reader reader;
        private final CharsetEncoder encoder = UTF_8.newEncoder();
        private final CharBuffer chars = CharBuffer.allocate(BUFFER / 16);
        private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).limit(0);

        Transcoder(Reader reader) {
            this.reader = reader;
        }

        @Override
        public int read(byte[] target, int at, int length) throws IOException {
            while (!bytes.hasRemaining()) {
                if (reader.read(chars) < 0) {
                    return -1;
                }
                encoder.encode(chars.flip(), bytes.clear(), false);
                chars.compact();
                bytes.flip();
            }
            int count = Math.min(length, bytes.remaining());
            bytes.get(target, at, count);
            return count;
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
