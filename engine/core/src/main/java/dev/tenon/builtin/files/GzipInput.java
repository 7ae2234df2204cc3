package dev.tenon.builtin.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Unpacks all members of a gzip file. The JDK's own stream ends quietly where a later member is cut or is none. */
final class GzipInput extends BlockInput {
    private static final int BUFFER = 1 << 16;

    private final InputStream unpacked;

    /** A failure of the file itself, as opposed to its content. */
    private @Nullable IOException fileFailure;

    GzipInput(InputStream file) throws IOException {
        InputStream source = new BlockInput() {
            @Override
            public int read(byte[] target, int at, int length) throws IOException {
                try {
                    return file.read(target, at, length);
                } catch (IOException e) {
                    fileFailure = e;
                    throw e;
                }
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
        try {
            unpacked = GzipCompressorInputStream.builder()
                    .setInputStream(new BufferedInputStream(source, BUFFER))
                    .setDecompressConcatenated(true)
                    .get();
        } catch (IOException e) {
            throw explained(e, "its name ends in .gz, but it is empty or not in gzip format");
        }
    }

    @Override
    public int read(byte[] target, int at, int length) throws IOException {
        try {
            return unpacked.read(target, at, length);
        } catch (IOException e) {
            throw explained(e, "the gzip data is cut short, damaged, or followed by something else");
        }
    }

    @Override
    public void close() throws IOException {
        unpacked.close();
    }

    private IOException explained(IOException e, String fault) {
        return fileFailure != null ? fileFailure : new IOException(fault, e);
    }
}
