package dev.tenon.data.spill;

import dev.tenon.data.Batch;
import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps batches in memory while its reservation can grow, and in one temporary file beyond that. The file has no name
 * once it is open, where the system allows, so even a killed process leaves nothing behind. Thread-safe.
 */
public final class Spool implements AutoCloseable {
    /** The JDK copies each transfer through a direct buffer of the same size, so transfers stay small. */
    private static final int TRANSFER = 1 << 18;

    private final Reservation memory;
    private final Path folder;
    private @Nullable FileChannel file;
    private long end;
    private long onDisk;
    private long bytesSpilled;
    private boolean closed;

    public Spool(Reservation memory, Path folder) {
        this.memory = memory;
        this.folder = folder;
    }

    public Kept keep(Batch batch) {
        long bytes = batch.bytesHeld();
        if (memory.tryGrow(bytes)) {
            return new Kept(batch, batch.size(), 0, bytes);
        }
        ByteBuffer encoded = BatchCodec.encode(batch);
        int length = encoded.remaining();
        try {
            long position = claim(length);
            for (int done = 0; done < length; ) {
                done += file().write(encoded.slice(done, Math.min(TRANSFER, length - done)), position + done);
            }
            return new Kept(null, batch.size(), position, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public synchronized long bytesSpilled() {
        return bytesSpilled;
    }

    @Override
    public synchronized void close() {
        closed = true;
        memory.release();
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private synchronized long claim(int length) {
        onDisk++;
        end += length;
        bytesSpilled += length;
        return end - length;
    }

    private synchronized void unclaim() {
        if (--onDisk == 0) {
            end = 0;
        }
    }

    private synchronized FileChannel file() throws IOException {
        if (closed) {
            throw new CancellationException();
        }
        if (file == null) {
            file = TemporaryFiles.open(folder, ".spill");
        }
        return file;
    }

    private Batch read(long position, int length) {
        ByteBuffer encoded = ByteBuffer.allocate(length);
        try {
            for (int done = 0; done < length; ) {
                int count = file().read(encoded.slice(done, Math.min(TRANSFER, length - done)), position + done);
                if (count < 0) {
                    throw new EOFException("the file is cut short");
                }
                done += count;
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return BatchCodec.decode(encoded);
    }

    private TenonException failure(IOException e) {
        return new TenonException("cannot use a temporary file in " + folder + ": " + Failures.reason(e), e);
    }

    /** One kept batch. */
    public final class Kept {
        private @Nullable Batch batch;
        private final int size;
        private final long position;
        private final long bytes;

        private Kept(@Nullable Batch batch, int size, long position, long bytes) {
            this.batch = batch;
            this.size = size;
            this.position = position;
            this.bytes = bytes;
        }

        public int size() {
            return size;
        }

        /** About what the rows take in memory. */
        public long bytes() {
            return bytes;
        }

        /** The rows, as often as needed until they are released. */
        public Batch get() {
            return batch != null ? batch : read(position, (int) bytes);
        }

        /** The rows, for the last time. */
        public Batch take() {
            Batch rows = get();
            release();
            return rows;
        }

        /** Gives the room back. Call it once. */
        public void release() {
            if (batch != null) {
                batch = null;
                memory.shrink(bytes);
            } else {
                unclaim();
            }
        }
    }
}
