package dev.tenon.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What shows that a file has changed. A reader takes it before it opens the file, and calls {@link #requireUnchanged}
 * after its last read.
 *
 * @param key the file behind the name, where the system tells it
 * @param size -1 if there is no regular file
 * @param changed when the system last noted a change, which no program can set back; null where it does not tell
 */
public record FileVersion(
        Path file,
        @Nullable Object key,
        long size,
        @Nullable FileTime modified,
        @Nullable FileTime changed) {
    public static FileVersion of(Path file) {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        try {
            Map<String, Object> state = Files.isRegularFile(file)
                    ? Files.readAttributes(file, (unix ? "unix:ctime," : "") + "fileKey,size,lastModifiedTime")
                    : Map.of();
            return new FileVersion(
                    file,
                    state.get("fileKey"),
                    (Long) state.getOrDefault("size", -1L),
                    (FileTime) state.get("lastModifiedTime"),
                    (FileTime) state.get("ctime"));
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
    }

    public boolean isCurrent() {
        FileVersion now = of(file);
        return size == now.size
                && Objects.equals(key, now.key)
                && Objects.equals(modified, now.modified)
                && Objects.equals(changed, now.changed);
    }

    public void requireUnchanged() {
        if (!isCurrent()) {
            throw Failures.reading(file, changedWhileRead());
        }
    }

    /** The failure of a reader whose file was cut or rewritten. */
    public static IOException changedWhileRead() {
        return new IOException("it was cut or rewritten while it was read; run again when it is complete");
    }
}
