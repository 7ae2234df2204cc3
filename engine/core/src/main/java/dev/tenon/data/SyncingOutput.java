package dev.tenon.data;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file, and has the disk take it in the background as it grows. The sync before a staged file is renamed then
 * waits for the last few megabytes, and not for the whole file.
 */
final class SyncingOutput extends OutputStream {
    private static final int SYNC_BYTES = 16 << 20;

    private final FileChannel channel;
    private final OutputStream out;
    private CompletableFuture<@Nullable IOException> sync = CompletableFuture.completedFuture(null);
    private long unsynced;

    SyncingOutput(Path file) throws IOException {
        channel = FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
        out = Channels.newOutputStream(channel);
    }

    @Override
    public void write(int value) throws IOException {
        out.write(value);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        out.write(bytes, from, length);
        unsynced += length;
        if (unsynced >= SYNC_BYTES && sync.isDone()) {
            awaitSync();
            unsynced = 0;
            sync = CompletableFuture.supplyAsync(this::force);
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            awaitSync();
        }
    }

    private @Nullable IOException force() {
        try {
            channel.force(false);
            return null;
        } catch (IOException e) {
            return e;
        }
    }

    /** A system may report a failed write to one sync only, so this one's failure must not be lost. */
    private void awaitSync() throws IOException {
        IOException failure = sync.join();
        if (failure != null) {
            throw failure;
        }
    }
}
