package dev.tenon.components.spreadsheet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tenon.data.TenonException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Refuses a workbook that unpacks to more than Tenon takes, before any of it is parsed. */
final class WorkbookLimits {
    /** All parts together. */
    private static final long MOST_BYTES = 2L << 30;
    /** The parts other than sheets are held in memory, at a few times their size. */
    private static final int HEAP_PARTS = 6;

    /** A row is held whole, in the XML of its sheet. */
    private static final int LONGEST_ROW = 32 << 20;

    private WorkbookLimits() {}

    static void check(Path file) throws IOException {
        if (Files.size(file) == 0) {
            throw new TenonException(file + " is empty");
        }
        try (ZipFile zip = new ZipFile(file.toFile())) {
            long total = 0;
            long held = 0;
            long mostHeld = Runtime.getRuntime().maxMemory() / HEAP_PARTS;
            for (ZipEntry entry : Collections.list(zip.entries())) {
                total += Math.min(entry.getSize(), MOST_BYTES + 1);
                held += entry.getName().matches("(?i).*(sharedStrings|styles|workbook)[^/]*|.*\\.rels")
                        ? Math.min(entry.getSize(), MOST_BYTES)
                        : 0;
            }
            if (total > MOST_BYTES || held > mostHeld) {
                throw new TenonException(
                        file
                                + (total > MOST_BYTES
                                        ? " unpacks to more than " + (MOST_BYTES >> 30)
                                                + " GB, the limit for a workbook"
                                        : " has more than " + (mostHeld >> 20)
                                                + " MB of shared text and styles, the limit at this heap size; raise it with JAVA_OPTS=-Xmx"));
            }
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (InputStream content = zip.getInputStream(entry)) {
                    if (entry.getName().matches("(?i).*worksheets/[^/]*")) {
                        checkRows(content, entry.getSize(), file);
                    } else {
                        content.skipNBytes(entry.getSize());
                    }
                    if (content.read() >= 0) {
                        throw new TenonException(
                                file + " is damaged: " + entry.getName() + " is larger than the archive says");
                    }
                }
            }
        } catch (ZipException e) {
            throw new TenonException(
                    file
                            + " is not an .xlsx workbook; save an .xls or protected one as plain .xlsx, and read text with CSV_READER",
                    e);
        }
    }

    /** Reads this many bytes of a sheet, in which the tags of rows must never lie too far apart. */
    private static void checkRows(InputStream sheet, long size, Path file) throws IOException {
        int piece = 1 << 16;
        int sinceRow = 0;
        for (long left = size; left > 0; left -= piece) {
            String xml = new String(sheet.readNBytes((int) Math.min(piece, left)), ISO_8859_1);
            sinceRow = xml.contains("<row") || xml.contains(":row") ? 0 : sinceRow + piece;
            if (sinceRow > LONGEST_ROW) {
                throw new TenonException(
                        file + " has a row of more than " + (LONGEST_ROW >> 20) + " MB, the limit for a record");
            }
        }
    }
}
