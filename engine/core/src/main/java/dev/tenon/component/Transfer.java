package dev.tenon.component;

import java.io.Serializable;
import java.nio.file.Path;

/**
 * The rows that a node has read from one place or written to it, for the log of a run.
 *
 * @param kind what the place is: {@code file}, {@code table}, {@code query} or {@code statement}
 */
public record Transfer(boolean written, String kind, String name, long rows) implements Serializable {
    public static Transfer read(Path file, long rows) {
        return new Transfer(false, "file", file.toString(), rows);
    }

    public static Transfer written(Path file, long rows) {
        return new Transfer(true, "file", file.toString(), rows);
    }

    /** Such as {@code wrote 5 rows to table sales}. */
    public String describe() {
        String place = !written ? " from " : kind.equals("statement") ? " with " : " to ";
        return (written ? "wrote " : "read ") + rows + (rows == 1 ? " row" : " rows") + place + kind + " " + name;
    }
}
