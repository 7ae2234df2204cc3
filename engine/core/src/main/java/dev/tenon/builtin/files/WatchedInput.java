package dev.tenon.builtin.files;

import dev.tenon.data.FileVersion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.CRC32C;

/**
 * The bytes of a regular file, which fail if the file is cut or rewritten under them. A file may grow, as a log does, or
 * be replaced by a rename, which leaves the open one as it is.
 */
final class WatchedInput extends BlockInput {
    private static final int BUFFER = 1 << 16;

    /** How much of its end a followed file must keep between two reads. */
    private static final int TAIL = 256;

    private final FileVersion opened;
    private final FileChannel channel;
    private final long openedSize;
    private final CRC32C sum = new CRC32C();
    private byte[] tail = {};
    private long position;
    private boolean reachedEnd;

    WatchedInput(Path file) throws IOException {
        opened = FileVersion.of(file);
        channel = FileChannel.open(file);
        openedSize = channel.size();
    }

    @Override
    public int read(byte[] target, int at, int length) throws IOException {
        int count = channel.read(ByteBuffer.wrap(target, at, length));
        // Whoever reads on after the end follows the file, and comparing all of it each time would take ever longer.
        if (reachedEnd && !opened.isCurrent() && !keepsTail()) {
            throw FileVersion.changedWhileRead();
        }
        if (count > 0) {
            sum.update(target, at, count);
            position += count;
            int fresh = Math.min(count, TAIL);
            int kept = Math.min(tail.length, TAIL - fresh);
            tail = ByteBuffer.allocate(kept + fresh)
                    .put(tail, tail.length - kept, kept)
                    .put(target, at + count - fresh, fresh)
                    .array();
        } else if (count < 0 && !reachedEnd) {
            reachedEnd = true;
            verify();
        }
        return count;
    }

    /** A reader that needs only a part of the file never sees its end. */
    @Override
    public void close() throws IOException {
        try (channel) {
            if (!reachedEnd && channel.isOpen() && !Thread.currentThread().isInterrupted()) {
                verify();
            }
        }
    }

    /** Growing and being rewritten at greater length look alike from outside, so then the bytes are read again. */
    private void verify() throws IOException {
        FileVersion now = FileVersion.of(opened.file());
        if (now.equals(opened)) {
            return;
        }
        boolean rewrittenInPlace = Objects.equals(now.key(), opened.key())
                && now.size() == opened.size()
                && !Objects.equals(now.modified(), opened.modified());
        if (rewrittenInPlace || channel.size() < openedSize || !keepsBytesRead()) {
            throw FileVersion.changedWhileRead();
        }
    }

    private boolean keepsBytesRead() throws IOException {
        CRC32C again = new CRC32C();
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
        for (long at = 0; at < position; at += buffer.limit()) {
            if (channel.read(buffer.clear().limit((int) Math.min(BUFFER, position - at)), at) < 0) {
                return false;
            }
            again.update(buffer.flip());
        }
        return again.getValue() == sum.getValue();
    }

    private boolean keepsTail() throws IOException {
        ByteBuffer found = ByteBuffer.allocate(tail.length);
        channel.read(found, position - tail.length);
        return found.flip().equals(ByteBuffer.wrap(tail));
    }
}
