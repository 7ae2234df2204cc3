package dev.tenon.builtin.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.component.Binder;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Settings;
import dev.tenon.data.Failures;
import dev.tenon.data.FileIdentity;
import dev.tenon.data.FileVersion;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Where a writer puts its UTF-8 text: a staged file, or for an endless input the file itself, as the rows come. */
public final class FileOutput implements Closeable {
    /** The JDK copies each write through a direct buffer of the same size. */
    private static final int TRANSFER = 1 << 18;

    private static final int GZIP_BUFFER = 1 << 16;

    /** A file and how to write it. */
    public record Target(Path file, Charset charset, boolean append, boolean endless) {
        public static Target of(Binder binder) {
            Settings settings = binder.settings();
            return new Target(
                    FileAttributes.output(settings),
                    settings.charset(FileAttributes.CHARSET),
                    settings.flag(FileAttributes.APPEND),
                    binder.isEndless(0));
        }
    }

    private final Target target;
    private final EarlierText earlier;
    private final OutputStream out;
    private final @Nullable Writer encoder;

    private FileOutput(Target target, EarlierText earlier, OutputStream out, boolean started) {
        this.target = target;
        this.earlier = earlier;
        this.out = out;
        Charset charset = started ? earlier.charset() : target.charset;
        this.encoder = target.charset.equals(UTF_8) ? null : new OutputStreamWriter(out, charset.newEncoder());
    }

    /** Opens the file so that what is written follows the earlier text, which stays byte for byte. */
    public static FileOutput after(EarlierText earlier, Target target, OperatorContext context) {
        Path file = target.file;
        try {
            if (target.endless && !FileIdentity.isStream(file)) {
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
                OutputStream out =
                        target.append ? new InPlaceAppend(file) : packed(Files.newOutputStream(file), target);
                return new FileOutput(target, earlier, out, !earlier.isEmpty());
            }
            OutputStream raw = context.stage(file, earlier.version()).open();
            try {
                if (earlier.hasBytes()) {
                    Files.copy(file, raw);
                }
                return new FileOutput(target, earlier, packed(raw, target), !earlier.isEmpty());
            } catch (IOException e) {
                raw.close();
                throw e;
            }
        } catch (IOException e) {
            throw Failures.writing(file, e);
        }
    }

    /** Opens a staged file that starts with so many characters of the earlier text. */
    public static FileOutput within(EarlierText earlier, long chars, Target target, OperatorContext context) {
        try (Reader text = earlier.open()) {
            OutputStream out =
                    packed(context.stage(target.file, earlier.version()).open(), target);
            try {
                out.write(earlier.mark());
                Writer copy = new OutputStreamWriter(out, earlier.charset().newEncoder());
                char[] buffer = new char[GZIP_BUFFER];
                for (long left = chars; left > 0; ) {
                    int count = text.read(buffer, 0, (int) Math.min(buffer.length, left));
                    if (count < 0) {
                        throw FileVersion.changedWhileRead();
                    }
                    copy.write(buffer, 0, count);
                    left -= count;
                }
                copy.flush();
                return new FileOutput(target, earlier, out, true);
            } catch (IOException e) {
                out.close();
                throw e;
            }
        } catch (IOException e) {
            throw Failures.writing(target.file, e);
        }
    }

    private static OutputStream packed(OutputStream raw, Target target) throws IOException {
        return FileInput.isCompressed(target.file) ? new GZIPOutputStream(raw, GZIP_BUFFER, target.endless) : raw;
    }

    public Path file() {
        return target.file;
    }

    public void write(String text) {
        write(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    /** Writes whole characters from the start of a heap buffer to its limit. */
    public void write(ByteBuffer utf8) {
        for (int at = 0; earlier.isInOtherCharset() && at < utf8.limit(); at++) {
            if (utf8.get(at) < 0) {
                throw earlier.otherCharset();
            }
        }
        try {
            if (encoder != null) {
                encode(encoder, UTF_8.decode(utf8).toString());
            }
            for (int at = 0; encoder == null && at < utf8.limit(); at += TRANSFER) {
                out.write(utf8.array(), utf8.arrayOffset() + at, Math.min(TRANSFER, utf8.limit() - at));
            }
            if (target.endless) {
                (encoder == null ? out : encoder).flush();
            }
        } catch (IOException e) {
            throw Failures.writing(target.file, e);
        }
    }

    @Override
    public void close() {
        try {
            (encoder == null ? out : encoder).close();
        } catch (IOException e) {
            throw Failures.writing(target.file, e);
        }
    }

    private void encode(Writer writer, String text) throws IOException {
        try {
            writer.write(text);
        } catch (CharacterCodingException e) {
            CharsetEncoder probe = target.charset.newEncoder();
            String line = text.lines()
                    .filter(candidate -> !probe.canEncode(candidate))
                    .findFirst()
                    .orElse(text);
            throw new TenonException(
                    "cannot write " + target.file + ": charset " + target.charset + " lacks a character of "
                            + Values.quoted(line),
                    e);
        }
    }
}
