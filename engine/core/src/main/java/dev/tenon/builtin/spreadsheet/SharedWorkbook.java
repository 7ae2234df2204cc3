package dev.tenon.builtin.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.component.OperatorContext;
import dev.tenon.data.Failures;
import dev.tenon.data.FileIdentity;
import dev.tenon.data.StagedFile;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A workbook that the writers of one run fill together. Each phase that adds a sheet writes the whole file anew, so later
 * phases can read it, and a phase that fails leaves it as the last one did. Thread-safe.
 */
final class SharedWorkbook implements Closeable {
    /** Higher levels take far longer and gain little on this XML. */
    private static final int COMPRESSION = 3;

    private record Sheet(String name, int phase, int place, SpooledSheet rows) {}

    private final Path file;

    /** By name, in which letter case does not count. */
    private final Map<String, Sheet> sheets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private @Nullable StagedFile staged;
    private int stagedPhase;
    private int unfinished;

    private SharedWorkbook(Path file) {
        this.file = file;
    }

    static SharedWorkbook of(Path file, OperatorContext context) {
        return context.shared(
                SharedWorkbook.class, FileIdentity.realName(file).toString(), () -> new SharedWorkbook(file));
    }

    /** Starts a sheet. If an earlier phase wrote a sheet of this name, the new one replaces it at the same position. */
    synchronized SpooledSheet begin(String name, int phase, int place, OperatorContext context) {
        if (staged == null || phase != stagedPhase) {
            staged = context.stage(file, null);
            stagedPhase = phase;
        }
        SpooledSheet rows = new SpooledSheet(context.tempFolder());
        Sheet replaced = sheets.get(name);
        sheets.put(
                name,
                replaced == null
                        ? new Sheet(name, phase, place, rows)
                        : new Sheet(name, replaced.phase, replaced.place, rows));
        unfinished++;
        try {
            if (replaced != null) {
                replaced.rows.close();
            }
        } catch (IOException e) {
            throw Failures.writing(file, e);
        }
        return rows;
    }

    /**
     * Writes the file once all sheets that were begun are finished. If another writer of the phase begins only after
     * that, the file is written again when that one finishes.
     */
    synchronized void sheetFinished(OperatorContext context) {
        if (--unfinished > 0) {
            return;
        }
        List<Sheet> ordered = sheets.values().stream()
                .sorted(Comparator.comparingInt(Sheet::phase).thenComparingInt(Sheet::place))
                .toList();
        try (ZipOutputStream zip = new ZipOutputStream(
                new BufferedOutputStream(requireNonNull(staged).open()))) {
            zip.setLevel(COMPRESSION);
            for (Map.Entry<String, String> part : WorkbookParts.around(
                            ordered.stream().map(Sheet::name).toList())
                    .entrySet()) {
                zip.putNextEntry(entry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
            for (int i = 0; i < ordered.size(); i++) {
                zip.putNextEntry(entry(WorkbookParts.sheetPart(i + 1)));
                ordered.get(i).rows.writeTo(zip, context);
            }
        } catch (IOException e) {
            throw Failures.writing(file, e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        for (Sheet sheet : sheets.values()) {
            sheet.rows.close();
        }
    }

    /** With a fixed time, the same rows give the same bytes. */
    private static ZipEntry entry(String name) {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        return entry;
    }
}
