package dev.tenon.builtin.parquet;

import dev.tenon.data.Column;
import dev.tenon.data.Field;
import java.io.IOException;

/** Reads the values of one field from one row group, in order. One thread at a time uses it. */
interface FieldCursor {
    /** The type of the columns that it gives. */
    Field field();

    /** An estimate of the memory that each of the next rows takes. */
    long bytesPerRow() throws IOException;

    /**
     * @throws BadCell if the type cannot hold a value
     * @throws Unreadable if the pages are at fault
     */
    Column read(int rows) throws IOException;

    /** Fails if values are left after the last row. */
    default void requireEnd() {}
}
