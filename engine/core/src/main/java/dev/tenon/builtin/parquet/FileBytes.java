package dev.tenon.builtin.parquet;

import dev.tenon.data.FileVersion;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** An open file that any thread may read at any position. */
final class FileBytes implements Closeable {
    /** The JDK copies each read through a direct buffer of the same size. */
    private static final int TRANSFER = 1 << 18;

    private final FileVersion version;
    private final FileChannel channel;

    FileBytes(Path path) throws IOException {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new IOException(
                    Files.isDirectory(path)
                            ? "it is a folder; to read its files, name " + path + "/*.parquet"
                            : "a Parquet file is read from its end, so it cannot be a pipe or a device");
        }
        this.version = FileVersion.of(path);
        this.channel = FileChannel.open(path);
    }

    long size() throws IOException {
        return channel.size();
    }

    /** Fills the first {@code length} bytes of the target. */
    void read(long position, byte[] target, int length) throws IOException {
        for (int at = 0; at < length; ) {
            int count = channel.read(ByteBuffer.wrap(target, at, Math.min(TRANSFER, length - at)), position + at);
            if (count < 0) {
                throw FileVersion.changedWhileRead();
            }
            at += count;
        }
    }

    void requireUnchanged() {
        version.requireUnchanged();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
