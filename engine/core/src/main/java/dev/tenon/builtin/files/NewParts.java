package dev.tenon.builtin.files;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.files.FilesRead.Mark;
import dev.tenon.builtin.files.FilesRead.Stamp;
import dev.tenon.data.Failures;
import dev.tenon.data.FileVersion;
import dev.tenon.data.TenonException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Compares files with the marks of earlier runs, and finds what is new in each. A file goes on from a mark only if it
 * still starts with the very bytes that the mark has the checksum of.
 */
final class NewParts {
    /** A new file that has rested for this long is taken to be complete, also if its last line has no line end. */
    private static final Duration REST = Duration.ofMinutes(1);

    /** A mark, and the scan that shows a file to start with its bytes. */
    private record Known(Mark mark, FileScan scan) {}

    private final InputFiles input;
    private final Consumer<String> warning;
    private final Runnable check;
    private final Map<String, Mark> marks;
    private final Map<Path, FileVersion> versions = new HashMap<>();
    private final Map<Path, FilePart> parts = new HashMap<>();

    /** @param check called now and then, so that it can end a cancelled run */
    NewParts(InputFiles input, List<Path> files, FilesRead earlier, Consumer<String> warning, Runnable check) {
        this.input = input;
        this.warning = warning;
        this.check = check;
        this.marks = new TreeMap<>(earlier.files());
        // The marks whose files are gone or have other content, and the files that no mark of their name fits.
        Map<String, Mark> loose = new TreeMap<>(earlier.files());
        Set<String> replaced = new HashSet<>();
        for (Path file : files) {
            versions.put(file, FileVersion.of(file));
            if (goesOnUnderItsName(file)) {
                loose.remove(input.nameOf(file));
            } else if (loose.containsKey(input.nameOf(file))) {
                replaced.add(input.nameOf(file));
            }
        }
        List<Path> unknown =
                files.stream().filter(file -> !parts.containsKey(file)).toList();
        unknown.forEach(file -> marks.remove(input.nameOf(file)));
        for (Path file : unknown) {
            Known known = underEarlierName(file, loose, replaced);
            if (known == null && replaced.contains(input.nameOf(file))) {
                warning.accept(file + " has been replaced or changed since it was read, so all of it is read again");
            }
            take(file, known);
        }
    }

    /** Whether a last line without its line end may still be being written. */
    static boolean isFresh(FileVersion version) {
        return version.modified() != null
                && version.modified().toInstant().isAfter(Instant.now().minus(REST));
    }

    /** Its {@code from} is not below its {@code to} if the file has nothing new. */
    FilePart of(Path file) {
        return requireNonNull(parts.get(file));
    }

    /** The marks once all the new parts are read. Those of files that are gone stay, in case the files come back. */
    Map<String, Mark> marks() {
        return marks;
    }

    /** Fails if the file that was read may not be the one that its new mark describes. */
    void requireAsMarked(Path file) {
        if (!requireNonNull(versions.get(file)).isCurrent()
                && match(file, requireNonNull(marks.get(input.nameOf(file)))) == null) {
            throw Failures.reading(file, FileVersion.changedWhileRead());
        }
    }

    private boolean goesOnUnderItsName(Path file) {
        Mark mark = marks.get(input.nameOf(file));
        if (mark != null && !mark.lineWaits() && mark.stamp().equals(stamp(file))) {
            parts.put(file, new FilePart(file, mark.length(), 0, mark.length()));
            return true;
        }
        Known known = mark == null ? null : match(file, mark);
        if (known != null) {
            take(file, known);
        }
        return known != null;
    }

    /**
     * Finds the mark of a file that was renamed. Equal content is not enough, since two days may bring the same rows.
     * The file must also have kept its time, or be the same file grown, or have been rotated out of its place.
     */
    private @Nullable Known underEarlierName(Path file, Map<String, Mark> loose, Set<String> replaced) {
        Stamp now = stamp(file);
        for (Map.Entry<String, Mark> entry : loose.entrySet()) {
            String name = entry.getKey();
            Stamp then = entry.getValue().stamp();
            boolean grown = !now.key().isEmpty() && now.key().equals(then.key()) && now.size() > then.size();
            boolean related = (now.modified().equals(then.modified()) || grown || replaced.contains(name))
                    && !name.equals(input.nameOf(file))
                    && entry.getValue().length() > 0
                    && (replaced.contains(name) || Files.notExists(input.fileOf(name)));
            Known known = related ? match(file, entry.getValue()) : null;
            if (known != null) {
                warning.accept(file + " starts with what was read as " + name
                        + ", so it is taken to be that file renamed, and those rows are not read again");
                loose.remove(name);
                if (!replaced.contains(name)) {
                    marks.remove(name);
                }
                return known;
            }
        }
        return null;
    }

    private @Nullable Known match(Path file, Mark mark) {
        FileScan scan = scan(file, mark.length());
        boolean same = scan.all().sha256().equals(mark.sha256())
                && (input.growth(file) != Growth.NONE || scan.following().isEmpty());
        return same ? new Known(mark, scan) : null;
    }

    /** Notes the file's new part and its new mark. */
    private void take(Path file, @Nullable Known known) {
        Growth growth = input.growth(file);
        FileScan scan = known != null && known.scan.following().isEmpty() ? known.scan : scan(file, Long.MAX_VALUE);
        boolean waits =
                growth.isByLines() && scan.wholeLines().length() < scan.all().length() && mayBeWritten(file, known);
        FileScan.Prefix end = !waits
                ? scan.all()
                : known != null && known.mark.length() > scan.wholeLines().length()
                        ? known.scan.all()
                        : scan.wholeLines();
        if (waits) {
            warning.accept(file + ", line " + scan.all().lines()
                    + ": the line has no line end and may still be being written, so it is left for the next run");
        }
        marks.put(input.nameOf(file), new Mark(end.length(), end.sha256(), waits, stamp(file)));
        // The length of a file that cannot grow is not that of its text.
        FilePart fromTop = growth == Growth.NONE ? FilePart.whole(file) : new FilePart(file, 0, 0, end.length());
        parts.put(file, known == null ? fromTop : continued(file, known.scan, end));
    }

    private boolean mayBeWritten(Path file, @Nullable Known known) {
        return known == null
                ? isFresh(requireNonNull(versions.get(file)))
                : stamp(file).size() != known.mark.stamp().size();
    }

    private FilePart continued(Path file, FileScan read, FileScan.Prefix end) {
        boolean byLines = input.growth(file) != Growth.RECORDS
                && end.length() > read.all().length();
        int rest = byLines ? read.restOfLineEnd() : 0;
        if (rest >= 0) {
            return new FilePart(file, read.all().length() + rest, read.all().lines(), end.length());
        }
        warning.accept(
                file + ", line " + read.all().lines()
                        + ": an earlier run read this line before it was complete. It is now read again; remove the earlier row");
        return new FilePart(file, read.wholeLines().length(), read.wholeLines().lines(), end.length());
    }

    private Stamp stamp(Path file) {
        return Stamp.of(requireNonNull(versions.get(file)));
    }

    private FileScan scan(Path file, long limit) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new TenonException(file + " is not a file that can be read twice, which incrementalFile needs");
        }
        try (InputStream in =
                input.growth(file) == Growth.NONE ? new WatchedInput(file) : FileInput.open(file, input.charset())) {
            return FileScan.of(in, limit, input.growth(file), check);
        } catch (CharacterCodingException e) {
            throw Charsets.mismatch(file.toString(), input.charset());
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
    }
}
