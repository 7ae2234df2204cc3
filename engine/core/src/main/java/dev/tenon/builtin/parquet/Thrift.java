package dev.tenon.builtin.parquet;

import java.io.IOException;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Reads the footer and the page headers. The library's own helpers would let a damaged length claim far more memory than
 * the file has bytes.
 */
final class Thrift {
    private static final int WINDOW = 1 << 10;
    private static final int LARGEST_WINDOW = 1 << 18;

    private static final int LONGEST_TEXT = 32 << 20;
    private static final int LONGEST_LIST = 1 << 20;

    private Thrift() {}

    /**
     * Fills the structure from the file's bytes at {@code start}, and returns the position after it.
     *
     * @param what names the structure in a message
     */
    static long read(TBase<?, ?> structure, String what, FileBytes file, long start, long limit) throws IOException {
        Input input = new Input(file, start, limit);
        try {
            structure.read(new TCompactProtocol(
                    input, Math.min(limit - start, LONGEST_TEXT), Math.min(limit - start, LONGEST_LIST)));
        } catch (TException | RuntimeException | StackOverflowError e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw Unreadable.damaged(what + " is not valid");
        }
        return input.position();
    }

    /** A range of a file, read through a window that grows, since a structure does not say how long it is. */
    private static final class Input extends TTransport {
        private final FileBytes file;
        private final long limit;
        private byte[] window = {};
        private long windowStart;
        private int used;

        Input(FileBytes file, long start, long limit) {
            this.file = file;
            this.windowStart = start;
            this.limit = limit;
        }

        long position() {
            return windowStart + used;
        }

        @Override
        public int read(byte[] target, int at, int length) throws TTransportException {
            if (used == window.length) {
                checkReadBytesAvailable(1);
                windowStart = position();
                used = 0;
                int size = Math.min(LARGEST_WINDOW, WINDOW + 2 * window.length);
                window = new byte[(int) Math.min(size, limit - windowStart)];
                try {
                    file.read(windowStart, window, window.length);
                } catch (IOException e) {
                    throw new TTransportException(e);
                }
            }
            int count = Math.min(length, window.length - used);
            System.arraycopy(window, used, target, at, count);
            used += count;
            return count;
        }

        @Override
        public void checkReadBytesAvailable(long count) throws TTransportException {
            if (count > limit - position()) {
                throw new TTransportException(TTransportException.END_OF_FILE);
            }
        }

        @Override
        public void write(byte[] source, int from, int length) throws TTransportException {
            throw new TTransportException(TTransportException.NOT_OPEN);
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void open() {}

        @Override
        public void close() {}
    }
}
