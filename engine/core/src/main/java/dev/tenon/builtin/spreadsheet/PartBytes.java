package dev.tenon.builtin.spreadsheet;

import dev.tenon.data.TenonException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;

/**
 * The bytes of one part of an .xlsx file. It checks them against the size and checksum that the archive states, which
 * {@code ZipFile} does not do.
 */
final class PartBytes extends InputStream {
    /** The most bytes of XML in one row, which must fit in memory. */
    private static final int LONGEST_ROW = 32 << 20;

    private final Path file;
    private final ZipEntry entry;
    private final InputStream in;
    private final CRC32 checksum = new CRC32();
    private long position;
    private long rowEndsBy = LONGEST_ROW;

    PartBytes(Path file, ZipEntry entry, InputStream in) {
        this.file = file;
        this.entry = entry;
        this.in = in;
    }

    String name() {
        return entry.getName();
    }

    void startRow() {
        rowEndsBy = position + LONGEST_ROW;
    }

    /** Reads to the end, where the checksum is compared. */
    void checkRest() throws IOException {
        rowEndsBy = Long.MAX_VALUE;
        transferTo(OutputStream.nullOutputStream());
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        int count;
        try {
            count = in.read(into, from, length);
        } catch (ZipException | EOFException e) {
            throw damaged("cannot be unpacked");
        }
        if (count < 0) {
            if (checksum.getValue() != entry.getCrc()) {
                throw damaged("does not match its checksum");
            }
            return count;
        }
        checksum.update(into, from, count);
        position += count;
        if (position > entry.getSize()) {
            throw damaged("is larger than the archive says");
        }
        if (position > rowEndsBy) {
            throw new TenonException(
                    file + " has a row of more than " + (LONGEST_ROW >> 20) + " MB, the limit for a record");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private TenonException damaged(String how) {
        return new TenonException(file + " is damaged: " + name() + " " + how);
    }
}
