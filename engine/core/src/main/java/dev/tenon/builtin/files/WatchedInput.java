package dev.tenon.builtin.files;

import dev.tenon.data.FileVersion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.CRC32C;

/**
 * Reads a regular file, and fails if the file is cut or rewritten meanwhile. Two changes are harmless: the file may
 * grow, as a log does, and another file may be renamed over it, which leaves the open one as it is.
 */
final class WatchedInput extends BlockInput {
    private static final int BUFFER = 1 << 16;

    /** How many of the last bytes read are remembered, to check that a followed file still has them. */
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
        // A read after the end means that the file is being followed. Checking all of it at every read would take ever
        // longer, so only the last bytes are compared.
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

    /** Checks the file here if the reader stopped before its end, where the check is normally made. */
    @Override
    public void close() throws IOException {
        try (channel) {
            if (!reachedEnd && channel.isOpen() && !Thread.currentThread().isInterrupted()) {
                verify();
            }
        }
    }

    /**
     * Fails if the file was rewritten. Its size and time cannot tell growth from a longer new content, so in that case
     * the bytes are read again and their checksum is compared.
     */
    private void verify() throws IOException {
        if (opened.isCurrent()) {
            return;
        }
        FileVersion now = FileVersion.of(opened.file());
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
