package dev.tenon.builtin.files;

import dev.tenon.data.Question;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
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

    /** What the source detected in its file, apart from the notations of numbers and dates. */
    DetectedFormat taken();

    /** The next record that is not bad, of a file that does not grow. Null at the end. */
    default @Nullable Object @Nullable [] nextSound() throws IOException {
        while (true) {
            try {
                return next(true);
            } catch (BadRecord bad) {
                // The run reports it. The record after it may be sound.
            }
        }
    }

    default long blankRows() {
        return 0;
    }

    /** The comments and footer rows so far. */
    default long leftOutRows() {
        return 0;
    }

    /** Whether some record so far had this field, if only as a null. */
    default boolean hadField(int field) {
        return true;
    }

    /** Whether people add a row of totals to files of this kind. */
    default boolean mayEndWithTotals() {
        return false;
    }

    /** What the file leaves open although it can be read. A run gives each as a warning. */
    default List<Question> questions() throws IOException {
        return List.of();
    }

    /** Opens a file. */
    @FunctionalInterface
    interface Opener {
        RowSource open(FilePart file) throws IOException;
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
