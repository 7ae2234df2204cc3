package dev.tenon.builtin.files;

import dev.tenon.data.text.DeclaredColumns;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a file's records a second time, as far as is needed to find the notation of a field. It opens the file on first use. */
final class RowLookAhead implements DeclaredColumns.LookAhead {
    private final FilePart file;
    private final RowReadOperator.Job job;
    private @Nullable RowSource source;

    RowLookAhead(FilePart file, RowReadOperator.Job job) {
        this.file = file;
        this.job = job;
    }

    static void show(@Nullable Object[] values, DeclaredColumns columns) {
        for (int field = 0; field < values.length; field++) {
            if (values[field] instanceof String text) {
                columns.show(field, text);
            }
        }
    }

    @Override
    public boolean advance(DeclaredColumns columns) throws IOException {
        @Nullable Object[] values = source().nextSound();
        if (values != null) {
            show(job.withoutNulls(values), columns);
        }
        return values != null;
    }

    RowSource source() throws IOException {
        source = source == null ? job.opener().open(file) : source;
        return source;
    }

    @Override
    public void close() throws IOException {
        if (source != null) {
            source.close();
        }
    }
}
