package dev.tenon.rows;

import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import dev.tenon.data.spill.TemporaryFiles;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The one file of a store. The system deletes it when it is closed, also if that is because the process was killed.
 * Thread-safe.
 */
final class StoreFile implements AutoCloseable {
    /** The JDK copies each transfer through a direct buffer of the same size, so transfers stay small. */
    private static final int TRANSFER = 1 << 18;

    private final Path folder;
    private @Nullable FileChannel channel;
    private long length;
    private boolean cut;
    private boolean closed;

    StoreFile(Path folder) {
        this.folder = folder;
    }

    /** Returns where the bytes start. */
    synchronized long append(byte[] bytes, int from, int count) throws IOException {
        if (cut) {
            throw new IOException("the disk is nearly full");
        }
        long position = length;
        for (int done = 0; done < count; ) {
            done += channel()
                    .write(ByteBuffer.wrap(bytes, from + done, Math.min(TRANSFER, count - done)), length + done);
        }
        length += count;
        return position;
    }

    /** Fills the start of the array. */
    void read(long position, byte[] bytes, int count) {
        try {
            FileChannel file = channel();
            for (int done = 0; done < count; ) {
                int read = file.read(ByteBuffer.wrap(bytes, done, Math.min(TRANSFER, count - done)), position + done);
                if (read < 0) {
                    throw new EOFException("the file is cut short");
                }
                done += read;
            }
        } catch (IOException e) {
            throw new TenonException("cannot read the rows that were kept in " + folder + ": " + Failures.reason(e), e);
        }
    }

    synchronized long length() {
        return length;
    }

    /** Gives the end of the file back to the disk. Nothing can be appended afterwards. */
    synchronized void cutTo(long shorter) throws IOException {
        cut = true;
        length = Math.min(length, shorter);
        if (channel != null) {
            channel.truncate(length);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        if (channel != null) {
            channel.close();
        }
    }

    private synchronized FileChannel channel() throws IOException {
        if (closed) {
            throw new CancellationException();
        }
        if (channel == null) {
            channel = TemporaryFiles.open(folder, ".rows");
        }
        return channel;
    }
}
