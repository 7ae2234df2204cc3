package dev.tenon.components.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The records of one file in a format that a library reads a record at a time. */
public interface RowSource extends Closeable {
    /**
     * The next record's values, one per field, of any boxed type. Null if there is no further record, or none yet.
     *
     * @param complete whether the file is known not to grow
     * @throws BadRecord if this record cannot be read, but the next can
     */
    @Nullable
    Object @Nullable [] next(boolean complete) throws IOException;

    /** The line or row of the record that was read last. */
    long line();

    default long blankRows() {
        return 0;
    }

    /** Opens a file. */
    @FunctionalInterface
    interface Opener {
        RowSource open(Path file) throws IOException;
    }

    /** A record that is at fault as a whole. */
    final class BadRecord extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final String row;

        public BadRecord(String error, String row) {
            super(error);
            this.row = row;
        }

        BadRows.Fault at(long line) {
            return new BadRows.Fault(line, "", String.valueOf(getMessage()), row);
        }
    }
}
