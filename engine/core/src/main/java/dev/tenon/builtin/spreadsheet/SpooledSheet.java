package dev.tenon.builtin.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.component.OperatorContext;
import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/**
 * The XML of a sheet's rows, compressed in a temporary file until the run ends. It cannot go straight into the
 * workbook, because the sheet must state its number of rows before them.
 */
final class SpooledSheet implements Closeable {
    private static final int BUFFER = 1 << 16;

    private final Path folder;
    private final FileChannel file;
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    private final DeflaterOutputStream rows;
    private String opening = "";
    private String closing = "";

    SpooledSheet(Path folder) {
        this.folder = folder;
        try {
            file = FileChannel.open(
                    Files.createTempFile(folder, "tenon-", ".sheet"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
        rows = new DeflaterOutputStream(Channels.newOutputStream(file), deflater, BUFFER);
    }

    void add(byte[] xml) {
        try {
            rows.write(xml);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Takes what stands before and after the rows. */
    void finish(String before, String after) {
        opening = before;
        closing = after;
        try {
            rows.finish();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void writeTo(OutputStream out, OperatorContext context) throws IOException {
        out.write(opening.getBytes(UTF_8));
        Inflater inflater = new Inflater();
        try {
            // This stream is not closed: that would close the file, which a later phase may need again.
            InputStream in = new InflaterInputStream(Channels.newInputStream(file.position(0)), inflater, BUFFER);
            byte[] buffer = new byte[BUFFER];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                context.checkCancelled();
                out.write(buffer, 0, count);
            }
        } finally {
            inflater.end();
        }
        out.write(closing.getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        deflater.end();
        file.close();
    }

    private TenonException failure(IOException e) {
        return Failures.writing("a temporary file in " + folder, e);
    }
}
