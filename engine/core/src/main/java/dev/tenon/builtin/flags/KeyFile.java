package dev.tenon.builtin.flags;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.files.FileInput;
import dev.tenon.component.Feed;
import dev.tenon.data.Batch;
import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Failures;
import dev.tenon.data.FileVersion;
import dev.tenon.data.LongColumn;
import dev.tenon.data.TenonException;
import dev.tenon.data.text.Spaces;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The keys of one file, each with the number of its flag. The file is open only during a read, so any number can be merged. */
final class KeyFile implements Feed {
    private static final int LONGEST_LINE = 1 << 20;

    private final Path file;
    private final int flag;
    private final FileVersion version;
    private int readSize;
    private long offset;
    private long line = 1;
    private boolean afterReturn;
    private boolean ended;

    KeyFile(Path file, int flag, int readSize) {
        this.file = file;
        this.flag = flag;
        this.version = FileVersion.of(file);
        this.readSize = readSize;
    }

    @Override
    public @Nullable Batch poll() {
        while (!ended) {
            Batch batch = read();
            if (batch.size() > 0) {
                return batch;
            }
        }
        return null;
    }

    @Override
    public boolean ended() {
        return ended;
    }

    private Batch read() {
        byte[] bytes = new byte[readSize + Bytes.SLACK];
        int filled;
        try (FileChannel channel = FileChannel.open(file)) {
            filled = Channels.newInputStream(channel.position(offset)).readNBytes(bytes, 0, readSize);
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
        // Each read opens the file again by name. If another file had been renamed to it, their keys would mix.
        version.requireUnchanged();
        ended = filled < readSize;
        int end = filled;
        if (ended) {
            bytes[end++] = '\n';
        }
        while (end > 0 && bytes[end - 1] != '\n' && bytes[end - 1] != '\r') {
            end--;
        }
        if (end == 0) {
            if (readSize >= LONGEST_LINE) {
                throw new TenonException(file + ", line " + line + ": the line is longer than " + (LONGEST_LINE >> 20)
                        + " MB, the limit for a key");
            }
            readSize = Math.min(LONGEST_LINE, 2 * readSize);
        }
        Batch batch =
                split(bytes, end > 0 && offset == 0 && (Bytes.word(bytes, 0) & 0xFFFFFF) == 0xBFBBEF ? 3 : 0, end);
        offset += end;
        return batch;
    }

    private Batch split(byte[] bytes, int start, int end) {
        int invalid = FileInput.firstInvalid(bytes, start, end);
        BytesColumnBuilder keys = new BytesColumnBuilder((end - start) / 8, end - start);
        for (int from = start, to; from < end; from = to + 1) {
            to = from;
            while (bytes[to] != '\n' && bytes[to] != '\r') {
                to++;
            }
            if (invalid >= from && invalid < to) {
                throw new TenonException(
                        file + ", line " + line + ": the bytes are not valid UTF-8; save the file in that charset");
            }
            if (to > from
                    && (bytes[from] > ' '
                            || !Spaces.trim(new String(bytes, from, to - from, UTF_8))
                                    .isEmpty())) {
                keys.add(bytes, from, to);
            }
            line += afterReturn && to == from && bytes[to] == '\n' ? 0 : 1;
            afterReturn = bytes[to] == '\r';
        }
        long[] flags = new long[keys.size()];
        Arrays.fill(flags, flag);
        return new Batch(flags.length, keys.build(), new LongColumn(flags.length, flags, null));
    }
}
