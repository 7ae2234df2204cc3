package dev.tenon.component;

import java.nio.file.Path;

/**
 * A file that a node writes.
 *
 * @param appends whether what the file holds is kept
 * @param part the part that the node writes, such as a sheet, if other nodes may write other parts; else empty
 */
public record WrittenFile(Path path, boolean appends, String part) {
    public WrittenFile {
        path = path.toAbsolutePath().normalize();
    }

    /** Whether writing one of the two takes the place of the other, given that they are the same file. */
    public boolean overlaps(WrittenFile other) {
        return part.isEmpty() || other.part.isEmpty() || part.equalsIgnoreCase(other.part);
    }
}
