package dev.tenon.builtin.state;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a second run from using a state file. The lock is on a hidden file beside it, since saving replaces the state
 * file itself. The system drops the lock when the process ends, however it ends.
 */
final class StateLock implements Closeable {
    /** The locks of this process. On POSIX, closing a second channel of a file would drop the lock of the first. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path state;
    private final FileChannel channel;

    private StateLock(Path state, FileChannel channel) {
        this.state = state;
        this.channel = channel;
    }

    /** @param state the state file's real name */
    static StateLock take(Path state) {
        if (!HELD.add(state)) {
            throw inUse(state);
        }
        StateLock lock = null;
        try {
            lock = lock(state);
            return lock;
        } catch (IOException e) {
            throw Failures.writing(state, e);
        } finally {
            if (lock == null) {
                HELD.remove(state);
            }
        }
    }

    private static StateLock lock(Path state) throws IOException {
        Path file =
                Files.createDirectories(requireNonNull(state.getParent())).resolve("." + state.getFileName() + ".lock");
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() == null) {
                throw inUse(state);
            }
            return new StateLock(state, channel);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static TenonException inUse(Path state) {
        return new TenonException(
                "another run is using " + state + ", and both would load the same rows; run again when it has ended");
    }

    /** The file stays: if it were deleted, one run could lock the old file and another a new one. */
    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            HELD.remove(state);
        }
    }
}
