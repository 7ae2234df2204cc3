package dev.tenon.builtin.files;

import dev.tenon.data.FileIdentity;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPOutputStream;

/**
 * Appends the rows of an endless input directly to the file, without staging. Each flush is a single write of whole
 * records; in a gzip file it is a complete gzip member. If two runs append at once, their records may alternate, but
 * none is torn.
 */
final class InPlaceAppend extends OutputStream {
    private final Path file;
    private final OutputStream out;
    private final Object identity;
    private final ByteArrayOutputStream records = new ByteArrayOutputStream();
    private boolean written;

    InPlaceAppend(Path file) throws IOException {
        this.file = file;
        this.out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        this.identity = FileIdentity.of(file);
    }

    @Override
    public void write(int value) {
        records.write(value);
    }

    @Override
    public void write(byte[] bytes, int at, int length) {
        records.write(bytes, at, length);
    }

    @Override
    public void flush() throws IOException {
        if (written && records.size() == 0) {
            return;
        }
        (FileInput.isCompressed(file) ? member() : records).writeTo(out);
        records.reset();
        written = true;
        if (!identity.equals(FileIdentity.of(file))) {
            throw new IOException("another run or program has replaced it, so the latest rows are not in it");
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            flush();
        }
    }

    private ByteArrayOutputStream member() throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(member)) {
            records.writeTo(gzip);
        }
        return member;
    }
}
