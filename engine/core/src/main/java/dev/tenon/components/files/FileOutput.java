package dev.tenon.components.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.component.Binder;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Settings;
import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Where a writer puts its UTF-8 text: a staged file, or for an endless input the file itself, as the rows come. */
public final class FileOutput implements Closeable {
    /** The JDK copies each write through a direct buffer of the same size. */
    private static final int TRANSFER = 1 << 18;

    /** A file and how to write it. */
    public record Target(Path file, Charset charset, boolean append, boolean endless) {
        public static Target of(Binder binder) {
            Settings settings = binder.settings();
            return new Target(
                    settings.path(FileAttributes.OUTPUT),
                    settings.charset(FileAttributes.CHARSET),
                    settings.flag(FileAttributes.APPEND),
                    binder.isEndless(0));
        }
    }

    private final Target target;
    private final OutputStream out;
    private final @Nullable Writer encoder;
    private final boolean continues;

    public FileOutput(Target target, OperatorContext context) {
        this.target = target;
        Path file = target.file;
        try {
            continues = target.append && Files.isRegularFile(file) && Files.size(file) > 0;
            if (target.endless) {
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            }
            OutputStream raw = target.endless
                    ? Files.newOutputStream(
                            file,
                            StandardOpenOption.CREATE,
                            target.append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING)
                    : Files.newOutputStream(context.stage(file));
            if (continues && !target.endless) {
                Files.copy(file, raw);
            }
            out = FileInput.isCompressed(file) ? new GZIPOutputStream(raw, 1 << 16, target.endless) : raw;
        } catch (IOException e) {
            throw Failures.writing(file, e);
        }
        encoder = target.charset.equals(UTF_8) ? null : new OutputStreamWriter(out, target.charset.newEncoder());
        if (continues && encoder == null && !FileInput.isCompressed(file) && !endsWithLineEnd(file)) {
            write("\n");
        }
    }

    /** Whether the text goes after that of an earlier run. */
    public boolean continues() {
        return continues;
    }

    public void write(String text) {
        write(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    /** Writes whole characters from the start of a heap buffer to its limit. */
    public void write(ByteBuffer utf8) {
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

    private static boolean endsWithLineEnd(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            channel.read(last, channel.size() - 1);
            return last.get(0) == '\n' || last.get(0) == '\r';
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
    }
}
